module github.com/knights-analytics/ortgenai

go 1.26.0

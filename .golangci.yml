version: "2"

run:
  build-tags: [ORT]
  timeout: 15m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      # Imports go only downward; docs/architecture.md has the layers.
      rules:
        layer0:
          files: ["**/internal/{memory,platform}/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: backstory/, desc: layer 0 imports nothing of ours }]
        layer1:
          files: ["**/internal/{wire,vault,keyword,vector,embed,llm,extract,chunk,capture,propose,archive,spool}/**", "!$test"]
          list-mode: lax
          allow: [backstory/internal/memory, backstory/internal/platform]
          deny: [{ pkg: backstory/, desc: layer 1 imports only layer 0 }]
        layer2:
          files: ["**/internal/{store,overlap,topic,prompt,planner,client}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: backstory/internal/search, desc: layer 3 }
            - { pkg: backstory/internal/enrich, desc: layer 3 }
            - { pkg: backstory/internal/importer, desc: layer 3 }
        layers2and3:
          files: ["**/internal/{store,overlap,topic,prompt,planner,client,search,enrich,importer}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: backstory/internal/library, desc: layer 4 }
            - { pkg: backstory/internal/mcp, desc: layer 4 }
            - { pkg: backstory/internal/doctor, desc: layer 4 }
            - { pkg: backstory/internal/daemon, desc: layer 5 }
        layer4:
          files: ["**/internal/{library,mcp,doctor}/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: backstory/internal/daemon, desc: layer 5 }]
        badger:
          files: ["!**/internal/store/**"]
          list-mode: lax
          deny: [{ pkg: github.com/dgraph-io/badger, desc: only store imports Badger }]
        bleve:
          files: ["!**/internal/keyword/**"]
          list-mode: lax
          deny: [{ pkg: github.com/blevesearch/bleve, desc: only keyword imports Bleve }]
        hugot:
          files: ["!**/internal/embed/**"]
          list-mode: lax
          deny: [{ pkg: github.com/knights-analytics/hugot, desc: only embed imports hugot }]
        genai:
          files: ["!**/internal/llm/**"]
          list-mode: lax
          deny: [{ pkg: google.golang.org/genai, desc: only llm imports the Gemini SDK }]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

package vector

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

const testDims = 384

func unit(random *rand.Rand) []float32 {
	v := make([]float32, testDims)
	var squares float64
	for i := range v {
		v[i] = float32(random.NormFloat64())
		squares += float64(v[i] * v[i])
	}
	for i := range v {
		v[i] /= float32(math.Sqrt(squares))
	}
	return v
}

func TestCosineIsCloseToExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		a, b := unit(random), unit(random)
		var exact float32
		for i := range a {
			exact += a[i] * b[i]
		}
		if got := Cosine(Quantize(a), Quantize(b)); math.Abs(float64(got-exact)) > 0.003 {
			t.Fatalf("cosine %f, exact %f", got, exact)
		}
	}
}

func TestFastDotEqualsPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, dims := range []int{1, 31, 32, 384, 768} {
		for round := range 50 {
			a, b := make([]int8, dims), make([]int8, dims)
			for i := range a {
				a[i], b[i] = int8(random.IntN(255)-127), int8(random.IntN(255)-127)
				if round == 0 {
					a[i], b[i] = -127, -127
				}
			}
			if got, want := dot(a, b), dotPortable(a, b); got != want {
				t.Fatalf("%d dimensions: %d, want %d", dims, got, want)
			}
		}
	}
}

func TestStoredFormRoundTrips(t *testing.T) {
	v := Quantize(unit(rand.New(rand.NewPCG(5, 6))))
	if got := Decode(v.Append(nil)); !reflect.DeepEqual(got, v) {
		t.Error("the decoded vector differs")
	}
	if none := Decode(Vector{}.Append(nil)); !none.IsZero() || Cosine(none, v) != 0 || Cosine(v, none) != 0 {
		t.Error("a missing vector should match nothing")
	}
}

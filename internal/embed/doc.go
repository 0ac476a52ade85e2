// Package embed turns text into vectors. It owns the models on offer, their
// download, their tokenizers, and the only use of hugot.
//
// Built with cgo and the tag ORT, it runs models on ONNX Runtime, which it
// loads when the first model is opened. Otherwise it uses hugot's pure Go
// backend, which needs no library and is about a hundred times slower.
//
// The tokenizers are written here because the reference needs a Rust toolchain
// and hugot's Go ones take quadratic time and differ from the reference.
package embed

// Declares the names that the code samples in the docs use without declaring them.
#pragma once

#include <cstdint>
#include <iosfwd>

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <wavedice/fill.hpp>

namespace wd = wavedice;

extern std::uint64_t seed, subsequence, offset, n, first, first_point, layer_id, point, step, tag,
    i, k, batch;
extern std::uint32_t dimension, dimensions, vocabulary, word, count;
extern int steps;
extern float x, duration;
extern std::iostream& file;

extern wd::gpu where;
extern hipStream_t hip_stream;
extern wd::philox4x32 rng;
extern wd::stream<> s, *stream_on_gpu;
extern wd::normal_distribution<float> normal;
extern wd::array<float, 64> normals;

extern float *out, *on_gpu, *on_host, *path_pointer;
extern const float *rates, *floats, *normals_pointer, *times;
extern const double* weights;
extern const __half *half_probabilities, *logits;
extern __half* halves;
extern int* counts;
extern std::uint8_t* bytes;
extern std::uint32_t* tokens;
extern std::uint64_t* indices;
extern const std::uint32_t* directions;

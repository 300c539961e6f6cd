// HIP's and CUDA's vector types, for host code that has neither.
#pragma once

#define WAVEDICE_VECTORS(name, T)                              \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };         \
    struct alignas(16) name##4 { T x, y, z, w; };              \
    inline name##2 make_##name##2(T x, T y) { return {x, y}; } \
    inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

WAVEDICE_VECTORS(uint, unsigned)
WAVEDICE_VECTORS(ulonglong, unsigned long long)
WAVEDICE_VECTORS(float, float)
WAVEDICE_VECTORS(double, double)

#undef WAVEDICE_VECTORS

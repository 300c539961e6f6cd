// Runs a functor of the thread number in a real kernel, or on the host for comparison.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include <hip/hip_fp16.h>

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

#define HOST_DEVICE __host__ __device__

namespace wd = wavedice;

namespace support {

// std::vector<bool> has no data(), so kernels store a bool as a byte. With std::conditional_t, nvcc
// can emit host code that does not compile.
template <class T>
struct stored_type {
    using type = T;
};
template <>
struct stored_type<bool> {
    using type = unsigned char;
};
template <class T>
using stored = typename stored_type<T>::type;

template <class Function>
using result_of = stored<decltype(std::declval<const Function&>()(0U))>;

template <class Function, class Result>
__global__ void map_kernel(Function function, unsigned count, Result* out) {
    if (thread_id() < count) out[thread_id()] = function(thread_id());
}

template <class Function>
std::vector<result_of<Function>> on_device(std::size_t count, Function function,
                                           unsigned block_size = 128) {
    const device_vector<result_of<Function>> out(count);
    launch(map_kernel<Function, result_of<Function>>,
           static_cast<unsigned>((count + block_size - 1) / block_size), block_size, function,
           count, out.data());
    return out.to_host();
}

template <class Function>
std::vector<result_of<Function>> on_host(std::size_t count, Function function) {
    std::vector<result_of<Function>> out(count);
    for (unsigned i = 0; i < count; ++i) out[i] = function(i);
    return out;
}

template <class T>
double to_double(T value) {
    if constexpr (sizeof(T) == 2 && !std::is_integral_v<T>) {
        return static_cast<float>(value);
    } else {
        return static_cast<double>(value);
    }
}

template <class T>
std::vector<double> to_doubles(const std::vector<T>& values) {
    std::vector<double> results(values.size());
    std::transform(values.begin(), values.end(), results.begin(), to_double<T>);
    return results;
}

template <class T>
std::vector<std::uint64_t> to_bits(const std::vector<T>& values) {
    std::vector<std::uint64_t> bits(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) std::memcpy(&bits[i], &values[i], sizeof(T));
    return bits;
}

}  // namespace support

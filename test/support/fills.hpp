// Runs a fill between guard bytes, and gives the same values through `at` for comparison.
#pragma once

#include <cmath>

#include <gtest/gtest.h>

#include <wavedice/fill.hpp>

#include "kernels.hpp"

namespace support {

using bytes = std::vector<unsigned char>;

constexpr unsigned char untouched = 0xA5;

template <class T>
bytes to_bytes(const std::vector<T>& values) {
    const auto* start = reinterpret_cast<const unsigned char*>(values.data());
    return {start, start + values.size() * sizeof(T)};
}

// Calls write(out) on n elements of device memory that start `skew` elements past a 16-byte
// boundary, and returns them. The call must not change the memory around them.
template <class T, class Write>
std::vector<stored<T>> written(std::size_t n, std::size_t skew, Write write) {
    const std::size_t start = 64 + skew * sizeof(T);
    const std::size_t size = n * sizeof(T);
    const device_vector<unsigned char> memory(bytes(start + size + 64, untouched));
    write(reinterpret_cast<T*>(memory.data() + start));
    bytes all = memory.to_host();
    std::vector<stored<T>> values(n);
    std::copy_n(&all[start], size, reinterpret_cast<unsigned char*>(values.data()));
    std::fill_n(&all[start], size, untouched);
    EXPECT_TRUE(all == bytes(all.size(), untouched)) << "a write outside the output";
    return values;
}

template <class T, class Stream, class Source>
auto filled_as(Stream s, const Source& source, std::size_t n, std::uint64_t first = 0,
               std::size_t skew = 1) {
    return written<T>(n, skew, [&](T* out) { wd::fill(wd::gpu{}, s, source, out, n, first); });
}

template <class Stream, class Source>
auto filled(Stream s, const Source& source, std::size_t n, std::uint64_t first = 0,
            std::size_t skew = 1) {
    return filled_as<typename wd::detail::distribution_of<Source>::result_type>(s, source, n, first,
                                                                                skew);
}

template <class Stream, class Source>
struct value_at {
    Stream s;
    Source source;
    std::uint64_t first;

    HOST_DEVICE auto operator()(unsigned k) const { return wd::at(s, source, first + k); }
};

template <class Stream, class Source>
auto at_on_device(Stream s, const Source& source, std::size_t n, std::uint64_t first = 0) {
    return on_device(n, value_at<Stream, Source>{s, source, first});
}

template <class Stream, class Source>
auto at_on_host(Stream s, const Source& source, std::size_t n, std::uint64_t first = 0) {
    return on_host(n, value_at<Stream, Source>{s, source, first});
}

template <class A, class B>
testing::AssertionResult are_same(const std::vector<A>& a, const std::vector<B>& b) {
    const bytes x = to_bytes(a);
    const bytes y = to_bytes(b);
    if (x == y) return testing::AssertionSuccess();
    const auto place = std::mismatch(x.begin(), x.end(), y.begin(), y.end()).first - x.begin();
    return testing::AssertionFailure()
           << "they differ from element " << static_cast<std::size_t>(place) / sizeof(A) << " of "
           << a.size();
}

}  // namespace support

// Every value and every rounding boundary of each narrow format.
#include <cmath>

#include <gtest/gtest.h>

#include <wavedice/wavedice.hpp>

#if defined(__CUDACC__) && !defined(__HIP__)
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#endif

namespace {

namespace wd = wavedice;

template <class T>
float value_of(unsigned bits) {
    T x;
    x.bits = static_cast<decltype(x.bits)>(bits);
    return x;
}

// The limits are those of the formats' definitions. A format with no infinity saturates.
template <class T>
void expect_format(unsigned largest_bits, float largest, float smallest, unsigned one,
                   bool has_infinity) {
    EXPECT_EQ(value_of<T>(largest_bits), largest);
    EXPECT_EQ(value_of<T>(value_of<T>(0) == 0 ? 1 : 0), smallest);
    EXPECT_EQ(value_of<T>(one), 1);
    for (unsigned bits = 0; bits < largest_bits; ++bits) {
        const float low = value_of<T>(bits);
        const float high = value_of<T>(bits + 1);
        const float middle = low + (high - low) / 2;
        ASSERT_LT(low, high);
        ASSERT_EQ(T(low).bits, bits);
        ASSERT_EQ(T(std::nextafter(middle, low)).bits, bits);
        ASSERT_EQ(T(middle).bits, bits + bits % 2);
        ASSERT_EQ(T(std::nextafter(middle, high)).bits, bits + 1);
        if (!std::isnan(float{T(-1.0f)})) {
            ASSERT_EQ(float{T(-middle)}, -float{T(middle)});
        }
    }
    EXPECT_EQ(float{T(INFINITY)}, has_infinity ? INFINITY : largest);
    EXPECT_EQ(float{T(0x1.fffffep127f)}, has_infinity ? INFINITY : largest);
    EXPECT_TRUE(std::isnan(float{T(NAN)}));
}

TEST(NarrowFloat, RoundsToNearestEven) {
    expect_format<wd::half>(0x7bff, 65504, 0x1p-24f, 0x3c00, true);
    expect_format<wd::bfloat16>(0x7f7f, 0x1.fep127f, 0x1p-133f, 0x3f80, true);
    expect_format<wd::fp8_e4m3>(0x7e, 448, 0x1p-9f, 0x38, false);
    expect_format<wd::fp8_e5m2>(0x7b, 57344, 0x1p-16f, 0x3c, true);
    expect_format<wd::fp8_e4m3_fnuz>(0x7f, 240, 0x1p-10f, 0x40, false);
    expect_format<wd::fp8_e5m2_fnuz>(0x7f, 57344, 0x1p-17f, 0x40, false);
    expect_format<wd::fp8_e5m3>(0xfe, 114688, 0x1p-17f, 0x78, false);
    expect_format<wd::fp8_e8m0>(0xfe, 0x1p127f, 0x1p-127f, 0x7f, false);
}

#if defined(__BFLT16_MANT_DIG__) && !defined(__NVCC__)
TEST(NarrowFloat, TheCompilersBfloat16GivesTheSameValues) {
    const wd::stream<> s(1);
    for (unsigned k = 0; k < 100; ++k) {
        EXPECT_EQ(static_cast<float>(wd::at(s, wd::normal_distribution<__bf16>(), k)),
                  float{wd::at(s, wd::normal_distribution<wd::bfloat16>(), k)});
    }
}
#endif

TEST(NarrowFloat, FnuzHasNoNegativeZero) {
    EXPECT_EQ(wd::fp8_e4m3_fnuz(-1e-9f).bits, 0);
    EXPECT_EQ(wd::fp8_e4m3(-1e-9f).bits, 0x80);
}

#if defined(__CUDACC__) && !defined(__HIP__)
template <class Theirs>
void expect_vendor_rounding() {
    for (unsigned bits = 0; bits < 0x7f000000; bits += 0x3000) {
        const auto x = wd::detail::bit_cast<float>(bits);
        ASSERT_EQ(static_cast<float>(wd::detail::saturate_to<Theirs>(x)),
                  static_cast<float>(Theirs(x)))
            << x;
    }
}

TEST(NarrowFloat, RoundsAsCudaDoes) {
    expect_vendor_rounding<__nv_bfloat16>();
    expect_vendor_rounding<__nv_fp8_e4m3>();
    expect_vendor_rounding<__nv_fp8_e5m2>();
}
#endif

}  // namespace

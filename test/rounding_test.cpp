// Stochastic rounding.
#include "support/fills.hpp"
#include "support/golden.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;

template <class T>
class Rounding : public testing::Test {};
using formats = testing::Types<wd::half, wd::bfloat16, wd::fp8_e4m3, wd::fp8_e5m2,
                               wd::fp8_e4m3_fnuz, wd::fp8_e5m2_fnuz>;
TYPED_TEST_SUITE(Rounding, formats);

template <class T>
float rounded(float x, std::uint32_t bits) {
    return wd::stochastic_round<T>(x, bits);
}

// The result steps up at one word, so finding that word gives the exact mean.
TYPED_TEST(Rounding, IsUnbiasedAtEveryMagnitude) {
    using T = TypeParam;
    const float largest = wd::detail::format<T>::largest();
    for (std::uint32_t bits = 0; bits < wd::detail::bits_of(largest); bits += 0x8003) {
        const auto x = wd::detail::bit_cast<float>(bits);
        const T below = wd::stochastic_round<T>(x, 0);
        T above = below;
        ++above.bits;
        ASSERT_TRUE(below <= x && x < above) << x;
        const auto words_up =
            static_cast<std::uint32_t>((double{x} - below) / (double{above} - below) * 0x1p32);
        ASSERT_EQ(rounded<T>(x, ~words_up), float{below}) << x;
        ASSERT_EQ(rounded<T>(-x, 0 - words_up), -float{words_up == 0 ? below : above}) << x;
    }
}

TYPED_TEST(Rounding, SaturatesAndKeepsSpecialValues) {
    using T = TypeParam;
    using format = wd::detail::format<T>;
    for (const std::uint32_t bits : {0U, ~0U}) {
        EXPECT_EQ(rounded<T>(format::largest(), bits), format::largest());
        EXPECT_EQ(rounded<T>(-0x1.fffffep127f, bits), -format::largest());
        EXPECT_EQ(rounded<T>(INFINITY, bits), format::has_infinity ? INFINITY : format::largest());
        EXPECT_TRUE(std::isnan(rounded<T>(wd::detail::bit_cast<float>(0x7f800001), bits)));
        EXPECT_EQ(rounded<T>(-0.0f, bits), 0);
    }
}

TYPED_TEST(Rounding, ADoubleThatIsAFloatGivesTheFloatsResult) {
    wd::philox4x32 rng(3);
    for (int i = 0; i < 100'000; ++i) {
        const auto x = wd::detail::bit_cast<float>(rng());
        const std::uint32_t bits = rng();
        if (std::isnan(x)) continue;
        ASSERT_EQ(wd::stochastic_round<TypeParam>(double{x}, bits).bits,
                  wd::stochastic_round<TypeParam>(x, bits).bits)
            << x << " " << bits;
    }
}

struct double_rounding {
    double x;
    HOST_DEVICE float operator()(unsigned k) const { return wd::stochastic_round<wd::half>(x, ~k); }
};

// Half's spacing at 1 is 2^-10, so an excess of 2^-32 rounds up on 2^10 of the 2^32 words.
TEST(Rounding, ADoubleIsNotNarrowedFirst) {
    const auto values = on_device(2048, double_rounding{1 + 0x1p-32});
    for (unsigned k = 0; k < values.size(); ++k) ASSERT_EQ(values[k], k < 1024 ? 1 + 0x1p-10f : 1);
    EXPECT_EQ(float{wd::stochastic_round<wd::bfloat16>(1e39, 0U)}, 0x1.fep127f);
    wd::mwc128x rng(1);
    EXPECT_EQ(float{wd::stochastic_rounding<wd::bfloat16>(-1e39)(rng)}, -0x1.fep127f);
}

// Five threads in six have a value that needs the general path.
template <class T>
struct sixteen_bit_rounding {
    HOST_DEVICE bool operator()(unsigned id) const {
        const wd::array<std::uint32_t, 6> special{
            {0x3f8abcde, 0x7f7fffff, 0xff7f0001, 0x7f800000, 0xff800001, 0x7fffffff}};
        wd::philox4x32 rng(1, id);
        auto x = wd::draw<5>(wd::normal_distribution<float>(), rng);
        x[3] = wd::detail::bit_cast<float>(wd::detail::slice<1>(special, id % 6)[0]);
        wd::philox4x32 same = rng;
        const auto found = wd::stochastic_round16<T>(x, rng);
        const auto words = same.next<3>();
        bool agrees = rng == same;
        WAVEDICE_UNROLL
        for (int i = 0; i < 5; ++i)
            agrees &= found[i].bits ==
                      wd::stochastic_round<T>(x[i], words[i / 2] >> i % 2 * 16 << 16).bits;
        return agrees;
    }
};

TYPED_TEST(Rounding, SixteenBitsAreTheTopOfThirtyTwo) {
    EXPECT_EQ(on_device(600, sixteen_bit_rounding<TypeParam>()),
              std::vector<unsigned char>(600, 1));
}

TEST(Rounding, AFillRoundsATensor) {
    const device_vector<float> x(std::vector<float>(100'000, 1 + 0x1p-10f));
    const auto values = filled(
        wd::stream<>(4), wd::per_element<wd::stochastic_rounding<wd::bfloat16>>(x.data()), 100'000);
    EXPECT_TRUE(is_plausible_count(
        static_cast<double>(std::count(values.begin(), values.end(), 1 + 0x1p-7f)), 1e5, 0.125));
    EXPECT_TRUE(is_golden("stochastic rounding", to_bits(values)));
}

}  // namespace

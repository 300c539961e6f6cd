// Outputs that come from outside the library, reproduced in kernels. The vendors' recorded
// streams are in compat/.
#include <gtest/gtest.h>

#include "support/kernels.hpp"

namespace support {

using six_outputs = wd::array<std::uint32_t, 6>;

template <class Engine>
struct skip_and_draw {
    Engine start;
    std::uint64_t offset;

    HOST_DEVICE six_outputs operator()(unsigned /*id*/) const {
        Engine rng = start;
        rng.discard(offset);
        return {{rng(), rng(), rng(), rng(), rng(), rng()}};
    }
};

namespace {

template <class Engine>
six_outputs outputs(Engine start, std::uint64_t offset) {
    return on_device(1, skip_and_draw<Engine>{start, offset})[0];
}

TEST(KnownAnswers, PhiloxAsTheStandardRequires) {
    EXPECT_EQ(outputs(wd::philox4x32(20111115), 9999)[0], 1955073260U);
}

TEST(KnownAnswers, PhiloxCarriesAcrossEveryWordOfItsCounter) {
    for (const std::uint64_t boundary : {1ULL << 32, 1ULL << 34, 1ULL << 63}) {
        const auto across = outputs(wd::philox4x32(3, 4), boundary - 3);
        for (unsigned i = 0; i < 6; ++i)
            EXPECT_EQ(across[i], wd::philox4x32(3, 4, boundary - 3 + i)());
        EXPECT_NE(across[3], wd::philox4x32(3, 4)());
    }
    EXPECT_EQ(outputs(wd::philox4x32(3, 4, ~0ULL), 0)[1],
              outputs(wd::philox4x32(3, 4, 1ULL << 63), 1ULL << 63)[0]);
}

// These were computed from the engines' definitions with arbitrary-precision integers.
constexpr wd::array<std::uint32_t, 4> state{{123456789, 362436069, 521288629, 88675123}};

template <class Engine>
wd::array<std::uint32_t, 4> four_after(std::uint64_t offset) {
    const six_outputs six = outputs(Engine::from_state(state), offset);
    return {{six[0], six[1], six[2], six[3]}};
}

TEST(KnownAnswers, Mwc128x) {
    using four = wd::array<std::uint32_t, 4>;
    EXPECT_EQ(four_after<wd::mwc128x>(0), (four{{442181766, 1952436702, 961612358, 3265662246}}));
    EXPECT_EQ(four_after<wd::mwc128x>(~0ULL),
              (four{{3338355245, 730895959, 2425272785, 1451184724}}));
}

TEST(KnownAnswers, TausLcg) {
    using four = wd::array<std::uint32_t, 4>;
    EXPECT_EQ(four_after<wd::taus_lcg>(0),
              (four{{3972980596, 2714610185, 1242084245, 1245606469}}));
    EXPECT_EQ(four_after<wd::taus_lcg>(1000000),
              (four{{3415197013, 1302138762, 623017666, 847770731}}));
}

// The states for which the modular reductions come closest to overflowing.
TEST(KnownAnswers, MrgStepAtTheEndsOfItsRange) {
    constexpr std::int64_t m1 = 4294967087;
    constexpr std::int64_t m2 = 4294944443;
    const auto word = [](std::int64_t x, std::int64_t m) {
        return static_cast<std::uint32_t>((x % m + m) % m);
    };
    for (std::int64_t a = -40; a <= 40; ++a) {
        for (std::int64_t b = -40; b <= 40; ++b) {
            auto rng = wd::mrg32k3a::from_state(
                {{word(a, m1), word(b, m1), 1, word(a, m2), 1, word(b, m2)}});
            const std::int64_t p = word(1403580 * b - 810728 * a, m1);
            const std::int64_t r = word(527612 * b - 1370589 * a, m2);
            ASSERT_EQ(rng(), p > r ? p - r : p - r + m1) << a << ", " << b;
        }
    }
}

}  // namespace
}  // namespace support

// sample_logits, and the shared memory and barriers that it needs of each back end.
#include <random>

#include "support/fills.hpp"
#include "support/statistics.hpp"

namespace {

using namespace support;
using token_list = std::vector<std::uint32_t>;

// Each round, every thread takes its neighbour's value.
__global__ void rotate_in_block(unsigned rounds, unsigned* out) {
    __shared__ unsigned ring[96];
    unsigned own = thread_id();
    for (unsigned round = 0; round < rounds; ++round) {
        ring[threadIdx.x] = own;
        __syncthreads();
        own = ring[(threadIdx.x + 1) % 96];
        __syncthreads();
    }
    out[thread_id()] = own;
}

TEST(SharedMemory, IsSeenByTheWholeBlockAfterABarrier) {
    const device_vector<unsigned> out(std::size_t{5} * 96);
    launch(rotate_in_block, 5, 96, 40, out.data());
    EXPECT_EQ(out.to_host(),
              on_host(std::size_t{5} * 96, [](unsigned k) { return k / 96 * 96 + (k + 40) % 96; }));
}

template <class Logit>
token_list tokens_on_cpu(const std::vector<Logit>& logits, std::size_t rows, double temperature,
                         wd::stream<> s = wd::stream<>(1)) {
    token_list tokens(rows);
    wd::sample_logits(wd::cpu{}, s, logits.data(), rows, logits.size() / rows, temperature,
                      tokens.data());
    return tokens;
}

// From a GPU, which must agree with the CPU.
template <class Logit>
token_list tokens_of(const std::vector<Logit>& logits, std::size_t rows, double temperature,
                     wd::stream<> s = wd::stream<>(1)) {
    const device_vector<Logit> copy(logits);
    auto tokens = written<std::uint32_t>(rows, 1, [&](std::uint32_t* out) {
        wd::sample_logits(wd::gpu{}, s, copy.data(), rows, logits.size() / rows, temperature, out);
    });
    EXPECT_EQ(tokens, tokens_on_cpu(logits, rows, temperature, s));
    return tokens;
}

// The definition: the column's exponential value, from its 80 bits.
long double exponential_of(wd::stream<> s, std::uint64_t row, std::uint32_t column) {
    using namespace wd::detail;
    const auto key = keyed_hash(hash_domain::logits, s.seed, s.offset + row, s.subsequence,
                                join(0, wd::philox4x32::identity));
    const auto block = [&](std::uint32_t number, std::uint32_t purpose) {
        return philox_block<10>(wd::array<std::uint32_t, 4>{{number, purpose, key[2], key[3]}},
                                join(key[0], key[1]));
    };
    const std::uint32_t place = column % 256 / 32;
    const std::uint32_t coarse =
        block(column / 256 * 32 + column % 32, 0)[place / 2] >> place % 2 * 16 & 0xffff;
    return -std::log1p(
        -(coarse +
          (static_cast<long double>(word_at<std::uint64_t>(block(column, 1))) + 0.5L) * 0x1p-64L) /
        65536);
}

template <class Logit>
void expect_the_exact_winners() {
    std::mt19937 random(1);
    for (const unsigned columns : {1U, 7U, 225U, 256U, 1000U, 4099U, 50'257U}) {
        for (const float spread : {0.0f, 1.0f, 30.0f}) {
            const std::size_t rows = columns > 5000 ? 1 : 5;
            const double temperature = spread == 1 ? 0.7 : 2;
            const auto logits = on_host(rows * columns, [&](unsigned) {
                return Logit(random() % 8 == 1 && columns > 7
                                 ? -INFINITY
                                 : spread * std::normal_distribution<float>()(random));
            });
            const wd::stream<> s(random(), 5, random());
            const auto winner = [&](unsigned row) {
                const auto scores = on_host(columns, [&](unsigned k) {
                    return wd::detail::widen(logits[row * columns + k]) / temperature -
                           std::log(exponential_of(s, row, k));
                });
                return static_cast<std::uint32_t>(std::max_element(scores.begin(), scores.end()) -
                                                  scores.begin());
            };
            EXPECT_EQ(tokens_of(logits, rows, temperature, s), on_host(rows, winner))
                << columns << " " << spread;
        }
    }
}

TEST(Tokens, AreTheWinnersOfTheExactRace) {
    expect_the_exact_winners<float>();
    expect_the_exact_winners<wd::half>();
    expect_the_exact_winners<wd::bfloat16>();
}

TEST(Tokens, FollowTheSoftmax) {
    const std::vector<double> weights{3, 0, 0.05, 7, 1, 1, 20};
    constexpr std::size_t rows = 20'000;
    const auto logits = on_host(rows * 7, [&](unsigned k) {
        return static_cast<float>(1000 + 0.5 * std::log(weights[k % 7]));
    });
    EXPECT_TRUE(fits(to_doubles(tokens_on_cpu(logits, rows, 0.5)), weighted_law(weights)));
}

// A sample cannot show a rate of 1e-9. But such a token must win exactly when its exponential value
// is under 1e-9 of its rival's. Each of these seeds was found by a search for that.
TEST(Tokens, OfProbabilityOneInABillionWinWhenTheyShould) {
    for (const std::uint64_t seed : {626978899ULL, 636698885ULL}) {
        const wd::stream<> s(seed);
        const long double odds = exponential_of(s, 0, 0) / exponential_of(s, 0, 32);
        ASSERT_LT(odds, 1e-9);
        std::vector<float> logits(33, -INFINITY);
        logits[32] = 0;
        logits[0] = static_cast<float>(std::log(odds * 1.0001L));
        EXPECT_EQ(tokens_of(logits, 1, 1, s), token_list{0});
        logits[0] = static_cast<float>(std::log(odds * 0.9999L));
        EXPECT_EQ(tokens_of(logits, 1, 1, s), token_list{32});
    }
}

TEST(Tokens, AStreamInDeviceMemoryMovesOn) {
    const std::vector<float> level(std::size_t{6} * 500);
    const device_vector<float> logits(level);
    const device_vector<wd::stream<>> s(std::vector{wd::stream<>(1)});
    const device_vector<std::uint32_t> tokens(6);
    for (const int row : {0, 3}) {
        wd::sample_logits(wd::gpu{}, s.data(), logits.data(), 3, 500, 1, tokens.data() + row);
        wd::advance(wd::gpu{}, s.data(), wd::bits_distribution<>(), 3);
    }
    EXPECT_EQ(tokens.to_host(), tokens_on_cpu(level, 6, 1));
}

TEST(Tokens, AtTheLimits) {
    constexpr std::uint32_t none = ~0U;
    const std::vector<float> logits{1,     9,        9, -INFINITY, -INFINITY, -INFINITY, 1, NAN, 1,
                                    3e38f, INFINITY, 0, -INFINITY, -3e38f,    -3.3e38f};
    EXPECT_EQ(tokens_of(logits, 5, 0), (token_list{1, none, none, 1, 1}));
    for (const double temperature : {1e-25, 1.0, 1e25}) {
        const token_list tokens = tokens_of(logits, 5, temperature);
        EXPECT_EQ(token_list(tokens.begin() + 1, tokens.end()), (token_list{none, none, 1, 1}));
    }
    for (const float top : {INFINITY, 1e30f, -1e30f}) {
        const auto ties = on_host(3000, [&](unsigned k) { return k % 3 == 1 ? -2e30f : top; });
        const token_list tokens = tokens_on_cpu(ties, 1000, 1e-3);
        EXPECT_EQ(std::count(tokens.begin(), tokens.end(), 1), 0);
        EXPECT_TRUE(is_plausible_count(
            static_cast<double>(std::count(tokens.begin(), tokens.end(), 0)), 1000, 0.5));
    }
}

TEST(Tokens, BadArgumentsAreRefused) {
    const float logit = 0;
    std::uint32_t token = 7;
    const auto sample = [&](const float* logits, std::size_t columns, double temperature) {
        wd::sample_logits(wd::cpu{}, wd::stream<>(1), logits, 1, columns, temperature, &token);
    };
    for (const double temperature : {-1.0, double{NAN}, double{INFINITY}})
        EXPECT_THROW(sample(&logit, 1, temperature), std::invalid_argument);
    EXPECT_THROW(sample(&logit, 0, 1), std::invalid_argument);
    EXPECT_THROW(sample(&logit, std::size_t{1} << 32, 1), std::invalid_argument);
    EXPECT_THROW(sample(nullptr, 1, 1), std::invalid_argument);
    EXPECT_EQ(token, 7);
}

}  // namespace

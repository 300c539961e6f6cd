// Fills of tensors and of their shards.
#include <numeric>
#include <random>
#include <set>

#include "support/fills.hpp"

namespace {

using namespace support;
using numbers = std::vector<std::int64_t>;

struct shard {
    numbers shape, strides, whole, origin;

    wd::tensor_layout layout() const {
        return wd::tensor_layout(shape, strides).shard_of(whole, origin);
    }
    std::size_t size() const {
        return static_cast<std::size_t>(
            std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies<>()));
    }

    // Element k's place in memory, and its index in the whole.
    std::pair<std::int64_t, std::uint64_t> locate(std::size_t k) const {
        std::int64_t place = 0;
        std::int64_t index = 0;
        std::int64_t weight = 1;
        auto rest = static_cast<std::int64_t>(k);
        for (std::size_t i = shape.size(); i-- > 0; rest /= shape[i], weight *= whole[i]) {
            place += rest % shape[i] * strides[i];
            index += (rest % shape[i] + origin[i]) * weight;
        }
        return {place, static_cast<std::uint64_t>(index)};
    }
};

// Axes in any order in memory, padded or reversed. Every third case keeps packets whole.
shard random_shard(std::mt19937& random, int number) {
    const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random()) % end; };
    const auto rank = static_cast<std::size_t>(number % 9);
    const std::int64_t unit = number / 9 % 3 == 0 ? 4 : 1;
    shard made{numbers(rank), numbers(rank), numbers(rank), numbers(rank)};
    std::vector<std::size_t> order(rank);
    std::iota(order.rbegin(), order.rend(), 0);
    if (unit == 1 && below(2) == 0) std::shuffle(order.begin(), order.end(), random);
    std::int64_t stride = unit == 1 && below(4) == 0 ? 2 : 1;
    for (const std::size_t i : order) {
        const std::int64_t grain = i + 1 == rank ? unit : 1;
        made.shape[i] = grain * (1 + below(i + 1 == rank ? 24 / grain : rank > 4 ? 2 : 5));
        made.origin[i] = grain * below(2) * below(5);
        made.whole[i] = made.shape[i] + made.origin[i] + grain * below(2);
        made.strides[i] = grain == 1 && below(5) == 0 ? -stride : stride;
        stride *= made.shape[i] + grain * below(2);
    }
    return made;
}

// expected(k, index) is the value of the shard's element k.
template <class Stream, class Source, class Expected>
void expect_shard(const shard& part, Stream s, const Source& on_gpu, const Source& on_cpu,
                  Expected expected) {
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    for (std::size_t i = 0; i < part.shape.size(); ++i)
        (part.strides[i] < 0 ? lowest : highest) += (part.shape[i] - 1) * part.strides[i];
    const auto span = static_cast<std::size_t>(highest - lowest + 1);
    std::vector<float> wanted(span);
    std::memset(wanted.data(), untouched, span * sizeof(float));
    std::vector<float> by_cpu = wanted;
    for (std::size_t k = 0; k < part.size(); ++k) {
        const auto [place, index] = part.locate(k);
        wanted[static_cast<std::size_t>(place - lowest)] = expected(k, index);
    }
    EXPECT_TRUE(are_same(wanted, written<float>(span, 0, [&](float* out) {
                             wd::fill(wd::gpu{}, s, on_gpu, out - lowest, part.layout());
                         })));
    wd::fill(wd::cpu{}, s, on_cpu, by_cpu.data() - lowest, part.layout());
    EXPECT_TRUE(are_same(wanted, by_cpu));
}

using tensor_normal = wd::normal_distribution<float, wd::portable>;

TEST(TensorLayout, AShardGetsTheWholeTensorsValues) {
    std::mt19937 random(1);
    const wd::stream<> s(3, 1, 8);
    const wd::stream<wd::mwc128x> recurrence(3);
    for (int number = 0; number < 216; ++number) {
        SCOPED_TRACE(number);
        const shard part = random_shard(random, number);
        const tensor_normal normal;
        expect_shard(part, s, normal, normal,
                     [&](std::size_t, std::uint64_t index) { return wd::at(s, normal, index); });
        expect_shard(part, recurrence, normal, normal, [&](std::size_t, std::uint64_t index) {
            return wd::at(recurrence, normal, index);
        });

        const auto means = on_host(part.size(), [](unsigned k) { return static_cast<float>(k); });
        const device_vector<float> copy(means);
        expect_shard(
            part, s, wd::per_element<tensor_normal>(static_cast<const float*>(copy.data())),
            wd::per_element<tensor_normal>(means.data()), [&](std::size_t k, std::uint64_t index) {
                return wd::at(s, tensor_normal(means[k]), index);
            });
    }
}

TEST(TensorLayout, ThreadsThatTakeSeveralStepsKeepTheirPlace) {
    const wd::stream<> s(3);
    const tensor_normal normal;
    for (const shard& part : {shard{{3, 90'001, 8}, {8, -24, 1}, {3, 90'002, 12}, {0, 1, 4}},
                              shard{{2, 300'001}, {1, 2}, {2, 300'002}, {0, 1}}})
        expect_shard(part, s, normal, normal,
                     [&](std::size_t, std::uint64_t index) { return wd::at(s, normal, index); });
}

TEST(TensorLayout, IsRefusedExactlyWhenElementsOverlap) {
    std::mt19937 random(2);
    std::vector<float> memory(1000);
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        shard part;
        for (int i = 0; i < 2 + trial % 3; ++i) {
            part.shape.push_back(static_cast<int>(1 + random() % 4));
            part.strides.push_back(static_cast<int>(random() % 41) - 20);
        }
        part.whole = part.shape;
        part.origin.resize(part.shape.size());
        std::set<std::int64_t> places;
        for (std::size_t k = 0; k < part.size(); ++k) places.insert(part.locate(k).first);
        const auto fill = [&] {
            wd::fill(wd::cpu{}, wd::stream<>(1), tensor_normal(), &memory[500], part.layout());
        };
        if (places.size() == part.size()) {
            EXPECT_NO_THROW(fill()) << trial;
            ++accepted;
        } else {
            EXPECT_THROW(fill(), std::invalid_argument) << trial;
        }
    }
    EXPECT_GT(accepted, 1000);
    EXPECT_LT(accepted, 2500);
}

TEST(TensorLayout, RefusesWhatDoesNotFit) {
    using wd::tensor_layout;
    EXPECT_THROW(tensor_layout({2, 3}, {1}), std::invalid_argument);
    EXPECT_THROW(tensor_layout({-2}, {1}), std::invalid_argument);
    EXPECT_THROW(tensor_layout(numbers(9, 1), numbers(9, 1)), std::invalid_argument);
    const tensor_layout matrix({2, std::size_t{3}}, {3, 1});
    EXPECT_THROW(static_cast<void>(matrix.shard_of({4, 4}, {0, 2})), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(matrix.shard_of({4, 4}, {-1, 0})), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(matrix.shard_of({4}, {0})), std::invalid_argument);
    EXPECT_EQ(matrix.shard_of({4, 4}, {1, 1}).shard_of({9, 9}, {2, 5}).origin()[1], 6);
    float out[6];
    const auto fill = [&](const tensor_layout& layout) {
        wd::fill(wd::cpu{}, wd::stream<>(1), tensor_normal(), out, layout);
    };
    EXPECT_THROW(fill(matrix.shard_of({1LL << 40, 1LL << 40}, {0, 0})), std::invalid_argument);
    EXPECT_THROW(fill(tensor_layout({2}, {-(1LL << 60)})), std::invalid_argument);
    EXPECT_NO_THROW(fill(tensor_layout({0, 5}, {0, 0})));
}

TEST(TensorLayout, GeneratorsStayInStepWhicheverShardTheyFill) {
    wd::generator<> whole(1);
    wd::generator<> some(1);
    wd::generator<> none(1);
    float out[35];
    whole.fill(wd::cpu{}, tensor_normal(), out, 35);
    some.fill(wd::cpu{}, tensor_normal(), out,
              wd::tensor_layout({2, 3}, {3, 1}).shard_of({5, 7}, {1, 1}));
    none.fill(wd::cpu{}, tensor_normal(), out,
              wd::tensor_layout({0, 3}, {3, 1}).shard_of({5, 7}, {5, 1}));
    wd::generator<> past_the_end(1);
    past_the_end.fill(wd::cpu{}, tensor_normal(), out,
                      wd::tensor_layout({0, 3}, {3, 1}).shard_of({5, 7}, {6, 0}));
    EXPECT_EQ(past_the_end, whole);
    EXPECT_EQ(some, whole);
    EXPECT_EQ(none, whole);
}

}  // namespace

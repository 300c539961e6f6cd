// An output that is one of the inputs gets the values that a separate output would. Any other
// overlap is refused before anything is written.
#include <wavedice/sobol_directions.hpp>

#include "support/distribution_list.hpp"
#include "support/fills.hpp"

namespace {

using namespace support;

const wd::stream<> in_place_stream(19);

// make_source(tensor) is a per_element whose values have the size of a Parameter.
template <class Result, class Parameter, class MakeSource>
void expect_in_place_on_cpu(std::vector<Parameter> tensor, MakeSource make_source) {
    static_assert(sizeof(Result) == sizeof(Parameter));
    std::vector<Result> expected(tensor.size());
    wd::fill(wd::cpu{}, in_place_stream, make_source(tensor.data()), expected.data(), tensor.size(),
             3);
    wd::fill(wd::cpu{}, in_place_stream, make_source(tensor.data()),
             reinterpret_cast<Result*>(tensor.data()), tensor.size(), 3);
    EXPECT_TRUE(are_same(tensor, expected));
}

template <class Result, class Parameter, class MakeSource>
void expect_in_place(const std::vector<Parameter>& tensor, MakeSource make_source) {
    expect_in_place_on_cpu<Result>(tensor, make_source);
    const device_vector<Parameter> copy(tensor);
    const auto source = make_source(copy.data());
    const auto expected = filled_as<Result>(in_place_stream, source, tensor.size(), 3);
    wd::fill(wd::gpu{}, in_place_stream, source, reinterpret_cast<Result*>(copy.data()),
             tensor.size(), 3);
    EXPECT_TRUE(are_same(copy.to_host(), expected));
}

// One distribution for each path through the fills.
TEST(InPlace, GivesTheValuesOfASeparateOutput) {
    constexpr unsigned n = 10'003;
    expect_in_place<int>(std::vector<int>(n, 1'000'000), [](const int* rates) {
        return wd::per_element<wd::poisson_distribution<int>>(rates);
    });
    // Only an invalid p and a p next to its word leave the SIMD path.
    const auto probabilities = on_host(n, [](unsigned k) {
        return wd::at(in_place_stream, wd::uniform_real_distribution<float>(), k + 3) + 0x1p-23f;
    });
    expect_in_place<float>(probabilities, [](const float* p) {
        return wd::per_element<wd::bernoulli_distribution<float>>(p);
    });
    expect_in_place<float>(probabilities, [](const float* means) {
        return wd::per_element<wd::normal_distribution<float>>(means, means);
    });
    expect_in_place<unsigned>(std::vector<unsigned>(n, 3U << 30), [](const unsigned* ends) {
        return wd::per_element<wd::uniform_int_distribution<unsigned>>(0U, ends);
    });
    using pair = wd::array<float, 2>;
    expect_in_place<pair>(std::vector<pair>(n, {{2, 3}}), [](const pair* shapes) {
        return wd::per_element<wd::dirichlet_distribution<float, 2>>(
            wd::rows{reinterpret_cast<const float*>(shapes), 2});
    });
}

#if !defined(SHORT_BUILD)
TEST(InPlace, WorksForEveryDistributionOfARealParameter) {
    for_each_entry([](auto entry) {
        using Entry = decltype(entry);
        using distribution = distribution_of<Entry>;
        using result = typename distribution::result_type;
        using parameter = std::conditional_t<sizeof(result) == 4, float, double>;
        if constexpr (Entry::scope != test_scope::reduced && std::is_arithmetic_v<result> &&
                      sizeof(result) >= 4 && Entry::get_parameters().count > 0 &&
                      Entry::get_parameters().roles[0] != role::trials) {
            SCOPED_TRACE(Entry::name);
            expect_in_place_on_cpu<result>(
                std::vector<parameter>(99, 0.25), [](const parameter* tensor) {
                    if constexpr (std::is_constructible_v<distribution, parameter>) {
                        return wd::per_element<distribution>(tensor);
                    } else if constexpr (Entry::get_parameters().count == 2) {
                        return wd::per_element<distribution>(tensor, 1);
                    } else {
                        return wd::per_element<distribution>(tensor, 1, 0, 2);
                    }
                });
        }
    });
}
#endif

TEST(InPlace, AnyOtherOverlapIsRefused) {
    std::vector<float> memory(64, 1);
    float* first = memory.data();
    auto* words = reinterpret_cast<std::uint32_t*>(first);
    const auto expect_refused = [&](auto source, auto* out, auto size) {
        EXPECT_THROW(wd::fill(wd::cpu{}, in_place_stream, source, out, size),
                     std::invalid_argument);
        EXPECT_EQ(memory, std::vector<float>(64, 1));
    };
    const auto rates = wd::per_element<wd::exponential_distribution<float>>(first + 16);
    expect_refused(rates, first + 17, std::size_t{16});
    expect_refused(rates, first + 1, std::size_t{16});
    expect_refused(rates, reinterpret_cast<double*>(first + 16), std::size_t{16});
    expect_refused(rates, first + 16, wd::matrix_layout(4, 4, 5));
    expect_refused(rates, first + 16, wd::tensor_layout({4, 4}, {1, 4}));
    expect_refused(rates, first + 40, wd::tensor_layout({16}, {-1}));
    using pick = wd::categorical_distribution<float>;
    expect_refused(pick(first, 8), words + 7, std::size_t{4});
    expect_refused(wd::per_element<pick>(wd::rows{first, 4}, 4), words + 3,
                   wd::tensor_layout({16}, {4}));
    auto* triples = reinterpret_cast<wd::array<float, 3>*>(first + 2);
    expect_refused(wd::per_element<wd::dirichlet_distribution<float, 3>>(wd::rows{first, 0}),
                   triples, std::size_t{4});
    expect_refused(wd::per_element<wd::multivariate_normal_distribution<float, 3>>(
                       wd::rows{first + 40, 0}, wd::rows{first, 0}),
                   triples + 2, std::size_t{4});
    EXPECT_THROW(wd::sample_logits(wd::cpu{}, in_place_stream, first, 4, 8, 1, words),
                 std::invalid_argument);
    auto directions = wd::sobol_directions<std::uint32_t>(2);
    EXPECT_THROW(wd::fill(wd::cpu{}, wd::sobol_stream<std::uint32_t>(directions.data(), 2),
                          wd::bits_distribution<>(), &directions[62], 1),
                 std::invalid_argument);

    // These only touch, or interleave.
    EXPECT_NO_THROW(wd::fill(wd::cpu{}, in_place_stream, rates, first, 16));
    EXPECT_NO_THROW(wd::fill(wd::cpu{}, in_place_stream, rates, first + 32, 16));
    EXPECT_NO_THROW(wd::fill(wd::cpu{}, in_place_stream,
                             wd::per_element<pick>(wd::rows{first, 4}, 3), words + 3,
                             wd::tensor_layout({16}, {4})));
}

TEST(InPlace, MultinomialTakesItsOwnWeightsAndNoOtherOverlap) {
    using four = wd::array<int, 4>;
    const four start{{1, 1, 1, 7}};
    four expected = start;
    four counts = start;
    ASSERT_TRUE(wd::multinomial(in_place_stream.engine(), 3000, start.data(), 3, expected.data()));
    EXPECT_TRUE(wd::multinomial(in_place_stream.engine(), 3000, counts.data(), 3, counts.data()));
    EXPECT_TRUE(counts == expected);
    counts = start;
    EXPECT_FALSE(wd::multinomial(in_place_stream.engine(), 3000, counts.data(), 3, &counts[1]));
    EXPECT_TRUE(counts == start);
}

}  // namespace

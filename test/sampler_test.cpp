// The basic distributions on every engine, and the others on one engine of each kind.
#include <cmath>
#include <optional>

#include "support/distribution_list.hpp"
#include "support/golden.hpp"
#include "support/portable_samplers.hpp"
#include "support/sampling.hpp"
#include "support/statistics.hpp"

namespace support {
namespace {

struct samples {
    std::vector<double> values;
    std::vector<std::uint64_t> bits;

    template <class T>
    explicit samples(const std::vector<T>& raw) : values(raw.size()) {
        for (std::size_t i = 0; i < raw.size(); ++i) values[i] = get_first_component(raw[i]);
        if constexpr (sizeof(T) <= sizeof(std::uint64_t)) {
            bits = to_bits(raw);
        } else {
            bits = to_digests(raw);
        }
    }
};

// The checks are not templates, which keeps the build short.
struct sampler {
    std::string name;
    bool quasi_random;
    double tolerance;
    std::optional<law> expected;
    samples (*on_device)(unsigned threads, calls how, unsigned block_size);
    samples (*on_host)(unsigned threads);  // null unless the scope is every_engine
};

template <class EngineCase, class Entry>
sampler make_sampler() {
    using engine = typename EngineCase::type;
    sampler result{EngineCase::name() + "_" + Entry::name,
                   is_quasi_random<engine>,
                   get_tolerance<Entry>(),
                   std::nullopt,
                   [](unsigned threads, calls how, unsigned block_size) {
                       return samples(sample_on_device<engine>(entry_instance<Entry>().device(),
                                                               threads, how, block_size));
                   },
                   nullptr};
    if constexpr (has_law<Entry>) result.expected = Entry::get_law();
    if constexpr (Entry::scope == test_scope::every_engine) {
        result.on_host = [](unsigned threads) {
            return samples(sample_on_host<engine>(entry_instance<Entry>().host(), threads));
        };
    }
    return result;
}

// A short build has only the entries whose scope is every_engine: all of them on one engine of each
// kind, and three of them on the other engines.
template <class EngineCase, class Entry>
constexpr bool is_tested() {
    constexpr bool represents_kind =
        wd::detail::is_one_of<EngineCase, philox4x32, mwc128x, sobol32>;
    constexpr bool uses_every_engine = Entry::scope == test_scope::every_engine;
#if defined(SHORT_BUILD)
    return (represents_kind && uses_every_engine) ||
           wd::detail::is_one_of<Entry, entries::int64, entries::normal_float,
                                 entries::poisson_large>;
#else
    using distribution = distribution_of<Entry>;
    using value = typename distribution::result_type;
    // Only a scalar inverse CDF maps one Sobol dimension to stratified values.
    constexpr bool is_stratifiable =
        has_inverse_cdf<distribution> && std::is_same_v<value, typename component_of<value>::type>;
    return uses_every_engine ||
           (represents_kind && (is_stratifiable || !is_quasi_random<typename EngineCase::type>));
#endif
}

template <class EngineCase>
struct sampler_collector {
    std::vector<sampler>* samplers;

    template <class Entry>
    void operator()(Entry /*entry*/) const {
        if constexpr (is_tested<EngineCase, Entry>())
            samplers->push_back(make_sampler<EngineCase, Entry>());
    }
};

template <class... EngineCases>
std::vector<sampler> all_samplers(testing::Types<EngineCases...> /*cases*/) {
    std::vector<sampler> samplers;
    (for_each_entry(sampler_collector<EngineCases>{&samplers}), ...);
    return samplers;
}

// golden_test.cpp and device/draws.hpp compare the other entries with the host.
std::vector<sampler> get_host_samplers() {
    std::vector<sampler> samplers;
    for (const sampler& s : all_samplers(all_engines{})) {
        if (s.on_host != nullptr) samplers.push_back(s);
    }
    return samplers;
}

std::ostream& operator<<(std::ostream& out, const sampler& s) { return out << s.name; }

class Sampler : public testing::TestWithParam<sampler> {};
INSTANTIATE_TEST_SUITE_P(All, Sampler, testing::ValuesIn(all_samplers(all_engines{})),
                         testing::PrintToStringParamName());

class HostSampler : public testing::TestWithParam<sampler> {};
INSTANTIATE_TEST_SUITE_P(All, HostSampler, testing::ValuesIn(get_host_samplers()),
                         testing::PrintToStringParamName());

TEST_P(Sampler, FollowsItsExactLaw) {
    const sampler& s = GetParam();
    if (!s.expected) return;
    const law& expected = *s.expected;
    const auto values = s.on_device(s.on_host != nullptr ? 4096 : 512, calls::single, 64).values;
    EXPECT_TRUE(is_in_support(values, expected));
    const bool are_moments_known = !std::isnan(expected.variance);
    if (are_moments_known) {
        EXPECT_TRUE(has_moments(values, expected));
    }
    if (s.quasi_random) {
        EXPECT_TRUE(is_stratified(values, expected));
        return;
    }
    EXPECT_TRUE(fits(values, expected));
    if (are_moments_known) {
        EXPECT_TRUE(is_serially_independent(values, expected));
    }
}

TEST_P(Sampler, GivesOneSequenceWhateverTheCallsAndTheLaunch) {
    const auto single = GetParam().on_device(192, calls::single, 64).bits;
    EXPECT_EQ(single, GetParam().on_device(192, calls::batched, 64).bits);
    EXPECT_EQ(single, GetParam().on_device(192, calls::single, 3).bits);
    EXPECT_EQ(single, GetParam().on_device(192, calls::batched, 96).bits);
}

// A hardware log has an absolute error near an argument of 1, which the square root magnifies for
// the smallest Box-Muller radii.
TEST_P(HostSampler, AgreesWithTheHost) {
    const sampler& s = GetParam();
    const samples device = s.on_device(256, calls::batched, 64);
    const samples host = s.on_host(256);
    if (s.tolerance == 0) {
        EXPECT_EQ(device.bits, host.bits);
        return;
    }
    std::size_t beyond_tolerance = 0;
    for (std::size_t i = 0; i < host.values.size(); ++i) {
        const double error =
            std::abs(device.values[i] - host.values[i]) / (1 + std::abs(host.values[i]));
        ASSERT_LT(error, 100 * s.tolerance) << "value " << i;
        beyond_tolerance += error > s.tolerance ? 1 : 0;
    }
    EXPECT_LE(beyond_tolerance, host.values.size() / 1000);
}

TEST_P(HostSampler, KeepsItsPinnedValues) {
    EXPECT_TRUE(is_golden(GetParam().name, GetParam().on_host(64).bits));
}

}  // namespace
}  // namespace support

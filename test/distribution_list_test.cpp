// The fills and the equality operators of every entry of the distribution list.
#include "support/distribution_list.hpp"

#include "support/fills.hpp"
#include "support/golden.hpp"
#include "support/portable_samplers.hpp"

namespace {

using namespace support;

#if defined(SHORT_BUILD)
constexpr bool fills_every_entry = false;
#else
constexpr bool fills_every_entry = true;
#endif

TEST(EveryDistribution, GpuFillGivesGoldenValues) {
    for_each_entry([](auto entry) {
        using Entry = decltype(entry);
        if constexpr (fills_every_entry || Entry::scope == test_scope::standard) {
            const entry_instance<Entry, wd::portable> instance;
            const auto values = filled(wd::stream<>(1), instance.device(), pinned_values);
            EXPECT_TRUE(is_golden(get_golden_name(Entry::name), to_digests(values)));
        }
    });
}

#if !defined(SHORT_BUILD)
TEST(EveryDistribution, CpuFillEqualsAt) {
    for_each_distribution([](const char* name, const auto& distribution) {
        using set = wd::instruction_set;
        constexpr std::size_t value_count = 1001;
        constexpr std::uint64_t first_index = 7;
        const wd::stream<> s(1);
        const auto expected = at_on_host(s, distribution, value_count, first_index);
        for (const set instructions : {set::best, set::scalar, set::avx2, set::avx512, set::neon}) {
            if (!wd::is_supported(instructions)) continue;
            std::remove_const_t<decltype(expected)> values(value_count);
            wd::fill(wd::cpu{1, instructions}, s, distribution, values.data(), value_count,
                     first_index);
            EXPECT_TRUE(are_same(values, expected))
                << name << ", instruction set " << static_cast<int>(instructions);
        }
    });
}
#endif

// Valid arguments for `roles`, in which the argument at changed_index has its alternative value.
// Locations and counts ascend, so that they can be the ends of an interval.
arguments choose_arguments(const role* roles, int count, int changed_index) {
    double values[max_parameter_count] = {};
    for (int i = 0; i < count; ++i) {
        const double value = 2 * i + (i == changed_index ? 4 : 3);
        values[i] = roles[i] == role::probability ? 1 / value : value;
    }
    return {values[0], values[1], values[2], values[3]};
}

template <class Distribution>
bool compare_as(bool expected, const Distribution& left, const Distribution& right) {
    return (left == right) == expected && (left != right) != expected;
}

void expect_comparison(bool is_correct, const char* name, const char* operands, int index = 0) {
    EXPECT_TRUE(is_correct) << name << ": " << operands << ", index " << index;
}

TEST(EveryDistribution, EqualityComparesEveryParameter) {
    for_each_entry([](auto entry) {
        using Entry = decltype(entry);
        const entry_instance<Entry> instance;
        expect_comparison(compare_as(true, instance.host(), instance.host()), Entry::name,
                          "copies");
        if constexpr (owns_memory<Entry>) {
            const entry_instance<Entry> other;
            expect_comparison(compare_as(false, instance.host(), other.host()), Entry::name,
                              "different addresses");
        } else {
            const auto list = Entry::get_parameters();
            const int count = decltype(list)::count;
            const auto make_changed = [&](int index) {
                return factory_of<Entry>::make(choose_arguments(list.roles, count, index));
            };
            for (int i = 0; i < count; ++i) {
                expect_comparison(make_changed(i).valid(), Entry::name, "invalid arguments", i);
                for (int j = -1; j < count; ++j)
                    expect_comparison(compare_as(i == j, make_changed(i), make_changed(j)),
                                      Entry::name, "changed arguments", i);
            }
        }
    });
}

TEST(EveryDistribution, EqualityComparesCachedValues) {
    for_each_distribution<wd::hardware>([]([[maybe_unused]] const char* name, auto distribution) {
        constexpr int values_out = decltype(distribution)::values_out;
        if constexpr (values_out > 1) {
            auto other = distribution;
            wd::mwc128x first(1);
            wd::mwc128x second(2);
            distribution(first);
            expect_comparison(compare_as(false, distribution, other), name,
                              "cached values and none");
            other(second);
            // Two cached bools are often equal.
            if constexpr (!std::is_same_v<typename decltype(other)::result_type, bool>)
                expect_comparison(compare_as(false, distribution, other), name,
                                  "different cached values");
            const auto copy = distribution;
            expect_comparison(compare_as(true, distribution, copy), name, "copied cached values");
            for (int i = 1; i < values_out; ++i) distribution(first);
            other.reset();
            expect_comparison(compare_as(true, distribution, other), name, "no cached values");
        }
    });
}

}  // namespace

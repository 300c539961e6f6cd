// A large GPU fill of counts from one distribution inverts the CDF with a table in shared memory:
// the guide table method of H. Chen and Y. Asau, "On generating random variates from an empirical
// distribution" (1974).
//
// The table uses only the high word of a 64-bit point. A word that is outside the table, or within
// 2^-33 of a step, goes to the distribution itself. So the counts are the same as without a table.
#pragma once

#include "../../detail/platform/launch.hpp"
#include "../../distribution/binomial.hpp"
#include "../../distribution/bits.hpp"
#include "../../distribution/poisson.hpp"
#include "counter_fill.hpp"

namespace wavedice::detail {

// Below this size, building and loading the table would cost about what it saves.
inline constexpr uint64_t min_tabulated_fill_size = uint64_t{1} << 21;

// The CDF at consecutive counts, in units of 2^-32, rounded to nearest. It is a kernel argument,
// and with a job it fits in 4 KB.
struct cdf_steps {
    static constexpr uint32_t capacity = 736;

    // For a distribution of counts with the given mean and at most that variance. get_ratio(n) is
    // P(n + 1) / P(n). The sums leave out less than 1e-13, and their rounding errors are as small.
    template <class RatioT>
    cdf_steps(double mean, RatioT get_ratio) {
        const auto center = static_cast<uint32_t>(mean);
        const auto radius = static_cast<uint32_t>(8 * portable::sqrt(mean)) + 1;
        const uint32_t lowest = center - at_most(center, radius);
        first_count = center - at_most(center - lowest, capacity / 2 - 1);

        double sums[capacity];
        double total = 0;
        double weight = 1;
        for (uint32_t n = lowest; weight > 1e-16 * total; ++n) {
            if (n >= first_count && size < capacity) sums[size++] = total;
            total += weight;
            weight *= get_ratio(n);
        }
        if (size < capacity) sums[size++] = total;
        const double scale = 0x1p32 / total;
        for (uint32_t i = 0; i < size; ++i)
            thresholds[i] = static_cast<uint32_t>(at_most(sums[i] * scale + 0.5, 0x1p32 - 1));
        while (2 * first_search_step <= size) first_search_step *= 2;
    }

    uint32_t first_count;
    uint32_t size = 0;
    uint32_t first_search_step = 1;      // the greatest power of two that is at most size
    uint32_t thresholds[capacity] = {};  // entry i is P(N < first_count + i)
};

// A distribution specialises this if its value is a function of the quantile of one 64-bit point.
template <class DistributionT>
struct cdf_traits {
    static constexpr bool has_table = false;
};

template <class IntT>
struct cdf_traits<poisson_distribution<IntT>> {
    using distribution = poisson_distribution<IntT>;
    static constexpr bool has_table = true;

    // At the maximum, the table covers about 3 standard deviations on each side.
    static bool fits_table(const distribution& poisson) {
        return poisson.mean() >= 0x1p-32 && poisson.mean() <= 16'000;
    }
    static cdf_steps compute_steps(const distribution& poisson) {
        return {poisson.mean(), [mean = poisson.mean()](uint32_t n) { return mean / (n + 1); }};
    }

    template <int kCount, class StreamT>
    WAVEDICE_FN static auto read_high_words(const StreamT& s, uint64_t index) {
        const auto points =
            reader<StreamT, bits_distribution<uint64_t>>(s, {}, index, 0).template take<kCount>();
        return collect<kCount>([&](int i) { return high(points[i]); });
    }
    WAVEDICE_FN static IntT to_value(const distribution& /*poisson*/, uint32_t count) {
        if constexpr (sizeof(IntT) < 4) count = at_most(count, uint32_t{integer_max<IntT>});
        return static_cast<IntT>(count);
    }
};

// With a mean below 10, binomial_sampler inverts the first point of the value's child stream, for
// the count of the rarer outcome.
template <class IntT>
struct cdf_traits<binomial_distribution<IntT>> {
    using distribution = binomial_distribution<IntT>;
    static constexpr bool has_table = true;

    // The sampler computes its mean with other roundings.
    static bool fits_table(const distribution& binomial) {
        const double mean = static_cast<double>(binomial.t()) * get_rarer_probability(binomial);
        return mean >= 0x1p-32 && mean < 10 - 1e-9;
    }
    static cdf_steps compute_steps(const distribution& binomial) {
        const auto trials = static_cast<double>(binomial.t());
        const double p = get_rarer_probability(binomial);
        return {trials * p,
                [=, odds = p / (1 - p)](uint32_t n) { return odds * (trials - n) / (n + 1); }};
    }

    template <int kCount, class StreamT>
    WAVEDICE_FN static auto read_high_words(const StreamT& s, uint64_t index) {
        return collect<kCount>([&](int i) {
            return child_key_of<distribution>(s, index + static_cast<uint32_t>(i)).next()[1];
        });
    }
    WAVEDICE_FN static IntT to_value(const distribution& binomial, uint32_t count) {
        return static_cast<IntT>(binomial.p() > 0.5 ? static_cast<uint64_t>(binomial.t()) - count
                                                    : count);
    }

private:
    static double get_rarer_probability(const distribution& binomial) {
        return at_most(binomial.p(), 1 - binomial.p());
    }
};

// The steps in shared memory. A word's interval is i - 1 if threshold i is the first that is not
// below it. Entry b of the guide is the interval of the least word of bucket b.
struct cdf_table {
    static constexpr int guide_bits = 11;
    static constexpr uint32_t capacity = 1024;  // a power of two, for the binary search
    static_assert(capacity > cdf_steps::capacity);

    uint32_t thresholds[capacity];
    int32_t guide[1 << guide_bits];
};

struct cdf_lookup {
    uint32_t interval;  // 2^32 - 1 before the first threshold
    uint32_t margin;    // from the word to the end of the interval
};

template <class DistributionT>
struct tabulated_source {
    const DistributionT& distribution;
    const cdf_table& table;
    uint32_t first_count;
    uint32_t interval_count;

    WAVEDICE_FN cdf_lookup find_interval(uint32_t word) const {
        const uint32_t* ends = table.thresholds + 1;
        int32_t interval = table.guide[word >> (32 - cdf_table::guide_bits)];
        uint32_t end = ends[interval];
        WAVEDICE_NO_UNROLL
        while (word > end) end = ends[++interval];
        return {static_cast<uint32_t>(interval), end - word};
    }

    // The exact step is within half a unit of its threshold.
    WAVEDICE_FN bool is_final(cdf_lookup lookup) const {
        return lookup.interval < interval_count && lookup.margin > 1;
    }
};

template <class DistributionT>
struct tile_reader<tabulated_source<DistributionT>> {
    using traits = cdf_traits<DistributionT>;

    // There is one test for the whole tile, and one copy of the distribution's code.
    template <int kCount, class StreamT>
    WAVEDICE_FN static auto read_values(const StreamT& s,
                                        const tabulated_source<DistributionT>& source,
                                        uint64_t index, uint64_t element) {
        auto words = traits::template read_high_words<kCount>(s, index);
        cdf_lookup worst{0, ~0U};
        auto values = collect<kCount>([&](int i) WAVEDICE_INLINE_LAMBDA {
            const cdf_lookup lookup = source.find_interval(words[i]);
            worst = {at_least(worst.interval, lookup.interval),
                     at_most(worst.margin, lookup.margin)};
            return traits::to_value(source.distribution, source.first_count + lookup.interval);
        });
        if (WAVEDICE_USUALLY(source.is_final(worst))) return values;
        const stream<typename StreamT::engine_type>& plain = s;
        return collect<kCount, true>([&](int i) WAVEDICE_INLINE_LAMBDA {
            const auto value = pop_front(values);
            if (source.is_final(source.find_interval(pop_front(words)))) return value;
            return tile_reader<DistributionT>::template read_values<1>(
                plain, source.distribution, index + static_cast<uint32_t>(i), element)[0];
        });
    }
};

template <class JobT>
__global__ void __launch_bounds__(fill_block_size, 1)
    tabulated_kernel(JobT job, const WAVEDICE_GRID_CONSTANT cdf_steps steps) {
    __shared__ cdf_table table;
    WAVEDICE_UNROLL
    for (uint32_t start = 0; start < cdf_table::capacity; start += fill_block_size) {
        const uint32_t i = start + threadIdx.x;
        table.thresholds[i] = i < steps.size ? steps.thresholds[i] : ~0U;
    }
    __syncthreads();

    constexpr int bucket_count = (1 << cdf_table::guide_bits) / fill_block_size;  // for each thread
    const auto get_bucket = [](int i) {
        return static_cast<uint32_t>(i) * fill_block_size + threadIdx.x;
    };
    array<uint32_t, bucket_count> indices{};
    WAVEDICE_NO_UNROLL
    for (uint32_t step = steps.first_search_step; step > 0; step /= 2) {
        const uint32_t* probes = table.thresholds + (step - 1);
        WAVEDICE_UNROLL
        for (int i = 0; i < bucket_count; ++i) {
            if (probes[indices[i]] < get_bucket(i) << (32 - cdf_table::guide_bits))
                indices[i] += step;
        }
    }
    WAVEDICE_UNROLL
    for (int i = 0; i < bucket_count; ++i)
        table.guide[get_bucket(i)] = static_cast<int32_t>(indices[i]) - 1;
    __syncthreads();

    using source_type = tabulated_source<std::decay_t<decltype(job.source())>>;
    job.write(source_type{job.source(), table, steps.first_count, steps.size - 1},
              thread_place{blockIdx.x, threadIdx.x});
}

}  // namespace wavedice::detail

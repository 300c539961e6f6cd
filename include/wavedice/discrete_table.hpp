// Host code: tables for discrete distributions. device_discrete_table.hpp copies one to a GPU.
#pragma once

#include "detail/platform/standard_library.hpp"
#include "distribution/detail/alias_table.hpp"
#include "distribution/detail/weights.hpp"
#include "distribution/discrete.hpp"
#include "distribution/integer_argument.hpp"

namespace wavedice {

/// Owns a table in host memory. Each probability is within 2^-50 of the exact one, and a zero
/// weight is never drawn. Building takes linear time; the table takes 16 to 24 bytes an item.
class discrete_table {
public:
    /// The value first + i has probability weights[i] / the sum of all. Throws
    /// std::invalid_argument unless there are 1 to 2^31 weights, all finite, none negative and one
    /// positive, and the last value fits in 32 bits.
    discrete_table(const double* weights, std::size_t count,
                   integer_argument<std::uint32_t> first = 0) {
        refuse_if(first.fits ? detail::weights_problem(weights, count, first.value)
                             : "first is not from 0 to 2^32 - 1");
        words_ = detail::build_alias_table(weights, count);
        layout_ = detail::layout_of(words_, count, first.value);
    }

    /// A Poisson distribution with a mean from 0 to 4e9, over the 20 sqrt(mean) + 30 counts that
    /// hold all but 1e-22 of it. Throws std::invalid_argument for any other mean.
    static discrete_table poisson(detail::double_argument given_mean) {
        const double mean = detail::snapped_to_zero(given_mean);
        refuse_if(detail::poisson_mean_problem(mean));
        const detail::poisson_weights counts(mean);
        return {counts.weights.data(), counts.weights.size(), counts.first};
    }

    /// A functor for host code. It points into this table.
    discrete_distribution<host_memory> distribution() const& {
        return {words_.empty() ? nullptr : words_.data(), layout_};
    }
    discrete_distribution<host_memory> distribution() const&& = delete;

private:
    friend class device_discrete_table;

    static void refuse_if(const std::string& problem) {
        if (!problem.empty()) throw std::invalid_argument("wavedice::discrete_table: " + problem);
    }

    std::vector<std::uint64_t> words_;
    detail::discrete_layout layout_;
};

}  // namespace wavedice

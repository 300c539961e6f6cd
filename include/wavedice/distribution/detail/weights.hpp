// Host code: what a discrete table is built from. The *_problem functions return a message, or an
// empty string if the input is good.
#pragma once

#include "../../detail/math/limits.hpp"
#include "../../detail/platform/standard_library.hpp"

namespace wavedice::detail {

inline std::string weights_problem(const double* weights, size_t count, uint32_t first) {
    if (count == 0 || count > size_t{1} << 31) {
        return "count is " + std::to_string(count) + ", but there must be 1 to 2^31 weights";
    }
    if (first + count > size_t{1} << 32) return "first + count is past 2^32";
    if (weights == nullptr) return "weights is null";
    double positive_sum = 0;
    for (size_t i = 0; i < count; ++i) {
        if (!is_finite(weights[i])) return "weights[" + std::to_string(i) + "] is not finite";
        positive_sum = add_weight(positive_sum, weights[i]);
    }
    for (size_t i = 0; i < count; ++i) {
        if (!is_weight(weights[i], positive_sum))
            return "weights[" + std::to_string(i) + "] is negative";
    }
    return positive_sum > 0 ? "" : "weights are all zero";
}

inline std::string poisson_mean_problem(double mean) {
    return is_finite(mean) && mean >= 0 && mean <= 4e9 ? "" : "mean must be from 0 to 4e9";
}

// Proportional to the probabilities of the counts from `first` on, by p(n) / p(n - 1) = mean / n.
struct poisson_weights {
    uint32_t first;
    std::vector<double> weights;

    explicit poisson_weights(double mean) {
        const double reach = std::ceil(10 * std::sqrt(mean));
        first = static_cast<uint32_t>(at_least(mean - reach, 0.0));
        const auto mode = static_cast<uint32_t>(mean);
        const auto last = static_cast<uint32_t>(mean + reach) + 30;
        weights.resize(last - first + 1);
        weights[mode - first] = 1;
        for (uint32_t n = mode; n > first; --n)
            weights[n - 1 - first] = weights[n - first] * n / mean;
        for (uint32_t n = mode + 1; n <= last; ++n)
            weights[n - first] = weights[n - 1 - first] * mean / n;
    }
};

}  // namespace wavedice::detail

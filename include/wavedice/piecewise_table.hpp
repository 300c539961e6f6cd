// Host code: tables of densities that are constant or linear between boundaries.
// device_piecewise_table.hpp copies one to a GPU.
#pragma once

#include "discrete_table.hpp"
#include "distribution/piecewise.hpp"

namespace wavedice {

template <class ValueT = double>
class device_piecewise_table;

/// Owns a table in host memory. Values lie in [boundaries[0], boundaries[count - 1]).
template <class ValueT = double>
class piecewise_table {
    static_assert(detail::is_one_of<ValueT, float, double>, "the boundaries need float or double");

public:
    /// `count` boundaries make count - 1 pieces. As in std::piecewise_constant_distribution, the
    /// probability of piece i, and not its density, is in proportion to weights[i]. A piece of no
    /// width gives its boundary.
    static piecewise_table constant(const ValueT* boundaries, std::size_t count,
                                    const double* weights) {
        auto pieces = pieces_of(boundaries, count);
        refuse_if(detail::weights_problem(weights, count - 1, 0));
        return {std::move(pieces), weights};
    }

    /// As in std::piecewise_linear_distribution, the density at boundary i is in proportion to
    /// weights[i], and is linear in between. Two equal boundaries make a step.
    static piecewise_table linear(const ValueT* boundaries, std::size_t count,
                                  const double* weights) {
        auto pieces = pieces_of(boundaries, count);
        refuse_if(detail::weights_problem(weights, count, 0));
        // Each mass is kept as a fraction and a power of two, so that none overflows or underflows.
        std::vector<double> masses(pieces.size());
        std::vector<int> exponents(pieces.size(), -4000);
        for (size_t i = 0; i < pieces.size(); ++i) {
            const double larger = detail::at_least(weights[i], weights[i + 1]);
            if (larger <= 0 || pieces[i].high == pieces[i].low) continue;
            const auto density = [&](size_t end) {
                return std::scalbn(detail::at_least(weights[end], 0.0), -std::ilogb(larger));
            };
            const double sum = density(i) + density(i + 1);
            masses[i] = sum * std::frexp(double{pieces[i].high - pieces[i].low}, &exponents[i]);
            exponents[i] += std::ilogb(larger);
            pieces[i].tilt = static_cast<ValueT>(density(i) / sum);
        }
        if (*std::max_element(masses.begin(), masses.end()) == 0)
            refuse_if("the density is 0 on every piece that has a width");
        const int top = *std::max_element(exponents.begin(), exponents.end());
        for (size_t i = 0; i < pieces.size(); ++i)
            masses[i] = std::scalbn(masses[i], exponents[i] - top);
        return {std::move(pieces), masses.data()};
    }

    /// A functor for host code. It points into this table.
    piecewise_distribution<ValueT, host_memory> distribution() const& {
        return {choice_.distribution(), pieces_.data()};
    }
    piecewise_distribution<ValueT, host_memory> distribution() const&& = delete;

private:
    friend class device_piecewise_table<ValueT>;
    using piece_list = std::vector<detail::piece<ValueT>>;

    piecewise_table(piece_list pieces, const double* masses)
        : pieces_(std::move(pieces)), choice_(masses, pieces_.size()) {}

    static void refuse_if(const std::string& problem) {
        if (!problem.empty()) throw std::invalid_argument("wavedice::piecewise_table: " + problem);
    }

    static piece_list pieces_of(const ValueT* boundaries, size_t count) {
        if (count < 2 || count > size_t{1} << 31)
            refuse_if("count is " + std::to_string(count) +
                      ", but there must be 2 to 2^31 boundaries");
        if (boundaries == nullptr) refuse_if("boundaries is null");
        piece_list pieces;
        pieces.reserve(count - 1);
        for (size_t i = 0; i < count; ++i) {
            const auto refuse = [&](const char* problem) {
                refuse_if("boundaries[" + std::to_string(i) + "] is " + problem);
            };
            if (!detail::is_finite(boundaries[i])) refuse("not finite");
            if (i == 0) continue;
            if (boundaries[i] < boundaries[i - 1]) refuse("below the one before it");
            if (!detail::is_finite(detail::quiet_sum(boundaries[i], -boundaries[i - 1])))
                refuse("so far from the one before it that the width overflows");
            pieces.push_back({boundaries[i - 1], boundaries[i], ValueT(0.5)});
        }
        return pieces;
    }

    piece_list pieces_;
    discrete_table choice_;
};

}  // namespace wavedice

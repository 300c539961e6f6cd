// A CPU fill of Sobol points, as a job. An item is a tile: a range of points in a range of
// dimensions.
#pragma once

#include "../../detail/simd/masked_exceptions.hpp"
#include "../layout.hpp"
#include "simd_values.hpp"
#include "sobol_windows.hpp"

namespace wavedice::detail {

// A distribution's inverse CDF, as a transform of one word.
template <class DistributionT>
struct inverse_of
    : fixed_cost_distribution<inverse_of<DistributionT>, typename DistributionT::result_type, 1> {
    using simd_type = float;

    DistributionT distribution;

    explicit inverse_of(const DistributionT& inverted) : distribution(inverted) {}

    template <class WordT>
    WAVEDICE_SIMD_FN auto transform(array<WordT, 1> words) const {
        return array<decltype(distribution.invert(words[0])), 1>{{distribution.invert(words[0])}};
    }
};

template <class WordT>
struct replayed_points : replay<WordT, const WordT*>, engine_base<replayed_points<WordT>> {
    static constexpr bool checks_parameters = false;
    static constexpr bool is_quasi_random = true;
};

template <class PointsT, class SourceT, class ValueT>
class sobol_writer {
    using word = typename sobol_windows<PointsT>::word;
    static constexpr bool inverts_in_simd = traits_of<SourceT>::has_simd_inverse &&
                                            !source_traits<SourceT>::varies && sizeof(word) == 4;
    static constexpr uint64_t values_per_tile = 1 << 18;

public:
    sobol_writer(const PointsT& from, const SourceT& source, ValueT* out, uint64_t points,
                 point_order order, instruction_set instructions)
        : from_(from),
          source_(source),
          out_(out),
          points_(points),
          is_point_major_(order == point_order::point_major),
          instructions_(instructions),
          tiles_across_(is_point_major_ ? (from.dimensions - 1) / max_window + 1 : from.dimensions),
          tile_points_(values_per_tile / ((from.dimensions - 1) / tiles_across_ + 1)) {}

    uint64_t count() const { return ((points_ - 1) / tile_points_ + 1) * tiles_across_; }

    void operator()(uint64_t item) const {
        const uint64_t across = item % tiles_across_;
        const uint64_t first_dimension = across * from_.dimensions / tiles_across_;
        const size_t dimensions = (across + 1) * from_.dimensions / tiles_across_ - first_dimension;
        const uint64_t first_point = item / tiles_across_ * tile_points_;
        const uint64_t points = at_most(points_ - first_point, tile_points_);

        // If a tile has only some of each point's dimensions, its points are not adjacent in the
        // output.
        const bool is_contiguous = !is_point_major_ || tiles_across_ == 1;
        sobol_windows<PointsT> windows(from_, low(first_dimension), dimensions, first_point, points,
                                       is_contiguous);
        const size_t most_windows = is_contiguous ? buffer_words / windows.size() : 1;
        alignas(64) word buffer[buffer_words + slack_words];

        uint64_t element = is_point_major_ ? first_point * from_.dimensions + first_dimension
                                           : first_dimension * points_ + first_point;
        size_t skipped = windows.skipped();
        for (uint64_t rest = points * dimensions; rest > 0; skipped = 0) {
            const size_t count =
                at_most((skipped + rest - 1) / windows.size() + 1, uint64_t{most_windows});
            if (instructions_ == instruction_set::scalar) {
                windows.template write<word>(buffer, count);
            } else {
                run_with_simd(instructions_, sobol_kernel<PointsT>{&windows, buffer, count});
            }
            const size_t n = at_most(uint64_t{count * windows.size() - skipped}, rest);
            invert(buffer + skipped, element, n);
            element += is_contiguous ? n : from_.dimensions;
            rest -= n;
        }
    }

private:
    static constexpr size_t buffer_words = 8192 / sizeof(word);

    void invert(word* points, uint64_t first_element, size_t n) const {
        if constexpr (inverts_in_simd) {
            if (instructions_ != instruction_set::scalar && n > 4) {
                const masked_exceptions masked;
                const inverse_of<distribution_of<SourceT>> inverse(source_);
                return run_with_simd(
                    instructions_,
                    value_kernel<inverse_of<distribution_of<SourceT>>, ValueT>{
                        &inverse, points, {}, 0, destination(out_ + first_element), n, nullptr});
            }
        }
        const SourceT source = source_;  // a copy, which the stores cannot alias
        auto* out = reinterpret_cast<element<ValueT>*>(out_ + first_element);
        replayed_points<word> engine{{points}, {}};
        for (size_t k = 0; k < n; ++k) {
            auto distribution = source_traits<SourceT>::at(source, first_element + k);
            out[k] = to_element<ValueT>(distribution(engine));
        }
    }

    const PointsT& from_;
    const SourceT& source_;
    ValueT* out_;
    uint64_t points_;
    bool is_point_major_;
    instruction_set instructions_;
    uint64_t tiles_across_;
    uint64_t tile_points_;
};

}  // namespace wavedice::detail

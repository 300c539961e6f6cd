#pragma once

#include "../detail/array.hpp"
#include "../detail/engine_traits.hpp"
#include "../detail/math/real.hpp"

namespace wavedice {

namespace detail {

// A step of 2^k points, for k >= 1. It changes two bits of the Gray code: bit k - 1, and the bit
// that the step from index | (2^k - 1) changes. T. Bradley et al., "Parallelisation techniques for
// random number generators" (2011).
template <class WordT>
struct sobol_leap {
    WordT low_bits;   // 2^k - 1
    WordT direction;  // number k - 1
};

}  // namespace detail

/// One dimension of a Sobol sequence, in Gray-code order: point n is the XOR of directions[j] over
/// the set bits j of n ^ (n >> 1). Point 0 is 0, and the sequence restarts after 2^width points.
template <class WordT>
class sobol_engine : public detail::engine_base<sobol_engine<WordT>> {
    static_assert(detail::is_unsigned_integer<WordT> && sizeof(WordT) >= 4,
                  "Sobol points are unsigned words of 32 or 64 bits");

public:
    using result_type = WordT;
    static constexpr bool has_batches = true;

    /// Tells distributions to use one point for each value, by inversion.
    static constexpr bool is_quasi_random = true;

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return ~WordT{0}; }

    sobol_engine() = default;

    /// `directions` has one word for each bit of a WordT. The engine keeps the pointer, so the
    /// words must outlive it and be in memory that the drawing code can read.
    WAVEDICE_FN explicit sobol_engine(const WordT* directions, uint64_t offset = 0)
        : directions_(directions), index_(static_cast<WordT>(offset)), point_(0) {
        // Four bits a round, at fixed addresses, so that threads with nearby offsets load together.
        WAVEDICE_NO_UNROLL
        for (WordT gray = index_ ^ index_ >> 1; gray != 0; gray >>= 4, directions += 4) {
            WAVEDICE_UNROLL
            for (int j = 0; j < 4; ++j)
                point_ ^= detail::select((gray & 1U << j) != 0, directions[j], 0);
        }
    }

    /// The engine whose next point has the number `index` and the value `point`. If `point` is not
    /// the true value, the whole sequence is XORed with a constant, which is a digital shift.
    WAVEDICE_FN static sobol_engine resume(const WordT* directions, WordT index, WordT point) {
        sobol_engine engine(directions);
        engine.index_ = index;
        engine.point_ = point;
        return engine;
    }
    WAVEDICE_FN const WordT* directions() const { return directions_; }
    WAVEDICE_FN WordT index() const { return index_; }
    WAVEDICE_FN WordT point() const { return point_; }

    WAVEDICE_FN result_type operator()() {
        const WordT point = point_;
        point_ ^= directions_[detail::next_gray_bit(index_++)];
        return point;
    }

    /// The next kCount points. Every second step XORs in direction 0, so two points need only one
    /// bit search.
    template <int kCount>
    WAVEDICE_FN array<WordT, kCount> next() {
        array<WordT, kCount> points;
        const WordT first = directions_[0];
        const bool odd = (index_ & 1) != 0;
        WordT odd_index = index_ | 1;
        WAVEDICE_UNROLL
        for (int i = 0; i + 1 < kCount; i += 2, odd_index += 2) {
            const WordT other = directions_[detail::next_gray_bit(odd_index)];
            points[i] = point_;
            points[i + 1] = point_ ^ (odd ? other : first);
            point_ ^= first ^ other;
        }
        index_ += kCount / 2 * 2;
        if constexpr (kCount % 2 != 0) points[kCount - 1] = (*this)();
        return points;
    }

    WAVEDICE_FN detail::sobol_leap<WordT> leap_of(int k) const {
        return {static_cast<WordT>((WordT{1} << k) - 1), directions_[k - 1]};
    }

    // Returns the next point, and moves on by the leap.
    WAVEDICE_FN WordT leap(detail::sobol_leap<WordT> step) {
        const WordT point = point_;
        point_ ^=
            step.direction ^ directions_[detail::next_gray_bit(WordT{index_ | step.low_bits})];
        index_ += step.low_bits + 1;
        return point;
    }

    WAVEDICE_FN void discard(uint64_t n) {
        const WordT target = index_ + static_cast<WordT>(n);
        const WordT changed = index_ ^ target;
        for (WordT gray = changed ^ changed >> 1; gray != 0; gray &= gray - 1) {
            point_ ^= directions_[detail::count_trailing_zeros(gray)];
        }
        index_ = target;
    }

    WAVEDICE_FN friend bool operator==(const sobol_engine& a, const sobol_engine& b) {
        return a.directions_ == b.directions_ && a.index_ == b.index_ && a.point_ == b.point_;
    }
    WAVEDICE_FN friend bool operator!=(const sobol_engine& a, const sobol_engine& b) {
        return !(a == b);
    }

private:
    const WordT* directions_;
    WordT index_;
    WordT point_;
};

using sobol32 = sobol_engine<uint32_t>;
using sobol64 = sobol_engine<uint64_t>;

}  // namespace wavedice

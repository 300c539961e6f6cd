#pragma once

#include "../detail/real_arguments.hpp"
#include "../detail/registers.hpp"
#include "../detail/seed_hash.hpp"
#include "../detail/word_source.hpp"
#include "sobol.hpp"

namespace wavedice {

namespace detail {

// With the digits reversed, sums and products only carry towards later digits, so they make a
// nested scramble: B. Burley, "Practical hash-based Owen scrambling" (2020), after S. Laine and T.
// Karras (2011). A product by an even constant changes later digits only. The constants are the
// fractions of the golden ratio, sqrt(2) and sqrt(3), made to end in binary 10.
template <class WordT>
WAVEDICE_FN WordT scramble_reversed(WordT x, array<WordT, 4> keys) {
    using word = scalar_of<WordT>;
    x = x ^ x * static_cast<word>(0x9E3779B97F4A7C16);
    x = (x + keys[0]) * (keys[1] | 1);
    x = x ^ x * static_cast<word>(0x6A09E667F3BCC90A);
    x = (x + keys[2]) * (keys[3] | 1);
    return x ^ x * static_cast<word>(0xBB67AE8584CAA73A);
}

template <class WordT>
WAVEDICE_FN WordT owen_scramble(WordT point, array<WordT, 4> keys) {
    return reverse_bits(scramble_reversed(reverse_bits(point), keys));
}

template <class WordT>
WAVEDICE_FN array<WordT, 4> get_owen_keys(uint64_t seed, uint32_t dimension) {
    constexpr int width = words_in_one<WordT>;
    const auto words = seed_hash<4 * width>(hash_domain::owen_scramble, seed, dimension);
    return collect<4>([&](int i) { return word_at<WordT>(words, i * width); });
}

}  // namespace detail

/// One dimension of a Sobol sequence under a nested scramble (A. Owen, 1995): each digit is flipped
/// by a hash of the digits before it. Every point is uniform, the strata stay filled, and each seed
/// gives an independent replicate.
template <class WordT>
class owen_sobol_engine : public detail::engine_base<owen_sobol_engine<WordT>> {
public:
    using result_type = WordT;
    static constexpr bool has_batches = true;
    static constexpr bool is_quasi_random = true;

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return ~WordT{0}; }

    owen_sobol_engine() = default;
    template <class SeedT, class DimensionT, class OffsetT = int,
              class = detail::if_any_is_real<SeedT, DimensionT>>
    owen_sobol_engine(const WordT*, SeedT integer_seed, DimensionT integer_dimension,
                      OffsetT = 0) = delete;

    /// `directions` are this dimension's, as for sobol_engine. Give all dimensions the same seed.
    WAVEDICE_FN owen_sobol_engine(const WordT* directions, uint64_t seed, uint32_t dimension,
                                  uint64_t offset = 0)
        : points_(directions, offset), keys_(detail::get_owen_keys<WordT>(seed, dimension)) {}

    /// Restarts with another scramble of the same directions.
    WAVEDICE_FN void seed(uint64_t value, uint32_t dimension, uint64_t offset = 0) {
        *this = owen_sobol_engine(points_.directions(), value, dimension, offset);
    }
    WAVEDICE_RESEEDING_MUST_TAKE_INTEGERS;

    WAVEDICE_FN result_type operator()() { return scramble(points_()); }

    /// The next kCount points.
    template <int kCount>
    WAVEDICE_FN array<WordT, kCount> next() {
        const auto plain = points_.template next<kCount>();
        return detail::collect<kCount>([&](int i) { return scramble(plain[i]); });
    }

    WAVEDICE_FN detail::sobol_leap<WordT> leap_of(int k) const { return points_.leap_of(k); }
    WAVEDICE_FN WordT leap(detail::sobol_leap<WordT> step) { return scramble(points_.leap(step)); }

    // The two parts of the state, and the engine that has them.
    WAVEDICE_FN sobol_engine<WordT> unscrambled() const { return points_; }
    WAVEDICE_FN array<WordT, 4> keys() const { return keys_; }
    WAVEDICE_FN static owen_sobol_engine resume(sobol_engine<WordT> points, array<WordT, 4> keys) {
        owen_sobol_engine engine;
        engine.points_ = points;
        engine.keys_ = keys;
        return engine;
    }

    WAVEDICE_FN void discard(uint64_t n) { points_.discard(n); }
    WAVEDICE_FN WordT index() const { return points_.index(); }

    WAVEDICE_FN friend bool operator==(const owen_sobol_engine& a, const owen_sobol_engine& b) {
        return a.points_ == b.points_ && a.keys_ == b.keys_;
    }
    WAVEDICE_FN friend bool operator!=(const owen_sobol_engine& a, const owen_sobol_engine& b) {
        return !(a == b);
    }

private:
    WAVEDICE_FN WordT scramble(WordT point) const { return detail::owen_scramble(point, keys_); }

    sobol_engine<WordT> points_;
    array<WordT, 4> keys_;
};

using owen_sobol32 = owen_sobol_engine<uint32_t>;
using owen_sobol64 = owen_sobol_engine<uint64_t>;

}  // namespace wavedice

#pragma once

#include "../detail/branches.hpp"
#include "detail/inversion.hpp"
#include "integer_argument.hpp"

namespace wavedice {

/// Integers in [a, b], without bias: D. Lemire, "Fast random integer generation in an interval"
/// (2019). A proposal takes one word, or two if there are more than 2^32 values. Valid if IntT
/// holds a and b, and a <= b.
template <class IntT = int>
class uniform_int_distribution
    : public detail::distribution_base<uniform_int_distribution<IntT>, IntT> {
    static_assert(detail::is_integer<IntT>, "uniform_int_distribution needs an integer type");
    using word = detail::word_for<IntT>;

    // If IntT cannot hold an argument, a is set to `most` and b to one of these. That pair is
    // invalid, and tells a fill which argument to name.
    static constexpr IntT most = detail::integer_max<IntT>;
    static constexpr auto bad_a = static_cast<IntT>(~most);
    static constexpr auto bad_b = static_cast<IntT>(bad_a + 1);

public:
    static constexpr auto usage = detail::word_use::first_try;
    using simd_type = word;
    static constexpr bool has_long_code = sizeof(IntT) == 8;
    static constexpr int words_in = detail::words_in_one<IntT>;

    WAVEDICE_CONSTEXPR_FN uniform_int_distribution() : uniform_int_distribution(0) {}
    WAVEDICE_CONSTEXPR_FN explicit uniform_int_distribution(integer_argument<IntT> a,
                                                            integer_argument<IntT> b = IntT{most})
        : a_(a.fits && b.fits ? a.value : IntT{most}),
          b_(!a.fits   ? IntT{bad_a}
             : !b.fits ? IntT{bad_b}
                       : b.value) {}

    WAVEDICE_CONSTEXPR_FN IntT a() const { return a_; }
    WAVEDICE_CONSTEXPR_FN IntT b() const { return b_; }
    WAVEDICE_FN IntT(min)() const { return a_; }
    WAVEDICE_FN IntT(max)() const { return b_; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(implied(representable{"a", a_ != most || b_ != bad_a, ", or a is above b"}),
                       implied(representable{"b", a_ != most || b_ != bad_b, ", or a is above b"}),
                       parameter<must_be::anything>("a", a_), parameter<must_be::anything>("b", b_),
                       jointly{"a must not be above b", a_ <= b_});
    }

    template <class EngineT>
    WAVEDICE_FN IntT operator()(EngineT&& engine) const& {
        detail::check_draw<EngineT>(*this);
        if constexpr (detail::engine_traits<detail::remove_reference<EngineT>>::is_quasi_random) {
            return detail::invert_next(*this, engine);
        } else {
            if constexpr (sizeof(IntT) == 8) {
                if (detail::high(span()) != 0) return from_offset(up_to(span(), engine));
            }
            return from_offset(up_to(detail::low(span()), engine));
        }
    }

    // One proposal, as a word that converts to IntT. It is final if it is accepted.
    template <class WordT>
    WAVEDICE_FN auto first_try(array<WordT, words_in> words) const {
        const auto x = detail::word_at<word>(words);
        return detail::tentative<detail::like<word, WordT>>{scale(x, span()) + first(),
                                                            !is_rejected(x, span())};
    }

    template <class PointT>
    WAVEDICE_FN IntT invert(PointT point) const {
        using wider = detail::conditional<(sizeof(PointT) > sizeof(word)), PointT, word>;
        return from_offset(
            static_cast<word>(scale(detail::resize_fraction<wider>(point), wider{span()})));
    }

private:
    // NOLINTBEGIN(bugprone-signed-char-misuse): these are numbers, and the sign must extend
    WAVEDICE_FN word span() const {
        return this->valid() ? static_cast<word>(b_) - static_cast<word>(a_) : 0;
    }
    WAVEDICE_FN word first() const {
        return static_cast<word>(this->valid() ? a_ : IntT{detail::integer_max<IntT>});
    }
    // NOLINTEND(bugprone-signed-char-misuse)
    WAVEDICE_FN IntT from_offset(word offset) const { return static_cast<IntT>(first() + offset); }

    // floor(x (span + 1) / 2^width), where span + 1 itself may overflow.
    WAVEDICE_FN static uint32_t scale(uint32_t x, uint32_t span) {
        return detail::high(detail::multiply_wide(x, span) + x);
    }
    template <class WordT>
    WAVEDICE_FN static WordT scale(WordT x, detail::scalar_of<WordT> span) {
        using detail::multiply_high;
        return span + 1 == 0 ? x : multiply_high(x, span + 1);
    }

    // Nearly every draw passes the first test, and so avoids the division.
    template <class WordT>
    WAVEDICE_FN static auto is_rejected(WordT x, detail::scalar_of<WordT> span) {
        using detail::any_of;
        const auto count = span + 1;
        const auto near_the_edge = x * count < count;
        return any_of(near_the_edge) ? x * count < (0 - count) % count : near_the_edge;
    }

    template <class WordT, class EngineT>
    WAVEDICE_FN static WordT up_to(WordT span, EngineT& engine) {
        WordT x;
        int attempts = 0;
        WAVEDICE_NO_UNROLL
        do {
            x = detail::word_at<WordT>(detail::next_words<detail::words_in_one<WordT>>(engine));
        } while (is_rejected(x, span) && ++attempts < detail::max_attempts);
        return scale(x, span);
    }

    IntT a_;
    IntT b_;
};

template <
    class IntT, class... SecondT,
    class = detail::enable_if<detail::is_integer<IntT> && (detail::is_same<IntT, SecondT> && ...)>>
uniform_int_distribution(IntT, SecondT...) -> uniform_int_distribution<IntT>;

}  // namespace wavedice

#pragma once

#include "../detail/math/real.hpp"
#include "../detail/real_arguments.hpp"

namespace wavedice {

/// An integer parameter, from a number of any type. If IntT cannot hold that number exactly, the
/// distribution is invalid.
template <class IntT>
struct integer_argument {
    IntT value = 0;
    bool fits = true;

    template <class NumberT, class = decltype(static_cast<IntT>(detail::declval<NumberT>()))>
    WAVEDICE_CONSTEXPR_FN integer_argument(const NumberT& number) {
        if constexpr (detail::is_built_in_real<NumberT>) {
            take_real(static_cast<double>(number));
        } else {
            value = static_cast<IntT>(number);
            if constexpr (detail::is_integer<NumberT>)
                fits = static_cast<NumberT>(value) == number && (value > 0) == (number > 0);
        }
    }

private:
    WAVEDICE_CONSTEXPR_FN void take_real(double number) {
        constexpr IntT most = detail::integer_max<IntT>;
        constexpr double end = 2 * static_cast<double>((most >> 1) + 1);
        fits = detail::is_finite(number) && number < end &&
               number >= (static_cast<IntT>(-1) > 0 ? 0 : -end);
        if (fits) value = detail::truncated<IntT>(number);
        fits = fits && static_cast<double>(value) == number;
    }
};

}  // namespace wavedice

// Storage for 16- and 8-bit floats, for code that lacks the vendors' types. Those work too.
#pragma once

#include "../detail/math/float_format.hpp"

namespace wavedice {

template <class FormatT>
struct narrow_float {
    typename FormatT::bits_type bits;

    narrow_float() = default;
    /// Rounds to nearest, ties to even. A format with no infinity saturates.
    WAVEDICE_FN explicit narrow_float(float x) : bits(FormatT::encode(x)) {}
    WAVEDICE_FN operator float() const { return FormatT::decode(bits); }
};

using half = narrow_float<detail::binary16>;
using bfloat16 = narrow_float<detail::brain16>;
using fp8_e4m3 = narrow_float<detail::e4m3>;  ///< the Open Compute Project's
using fp8_e5m2 = narrow_float<detail::e5m2>;
using fp8_e4m3_fnuz = narrow_float<detail::e4m3_fnuz>;
using fp8_e5m2_fnuz = narrow_float<detail::e5m2_fnuz>;
using fp8_e8m0 = narrow_float<detail::e8m0>;  ///< unsigned scale factors
using fp8_e5m3 = narrow_float<detail::e5m3>;

}  // namespace wavedice

#pragma once

#include "../detail/registers.hpp"
#include "detail/distribution_traits.hpp"

namespace wavedice {

/// The next kCount values of `distribution`: those of kCount calls, in the same order, for fewer
/// instructions. If the functor is const or temporary, or the engine is temporary, it gives what a
/// new functor would, and keeps no cached value.
template <int kCount, class DistributionT, class EngineT>
WAVEDICE_FN auto draw(DistributionT&& distribution, EngineT&& engine) {
    using given = detail::remove_reference<DistributionT>;
    using drawn = detail::as_drawn<given>;
    using traits = detail::distribution_traits<drawn>;
    if constexpr (traits::usage == detail::word_use::fixed_cost && !traits::has_long_code) {
        constexpr bool is_writable =
            detail::is_lvalue<DistributionT> && !detail::is_same<given, const given>;
        detail::conditional<is_writable, drawn&, const drawn&> functor = distribution;
        return functor.template next<kCount>(static_cast<EngineT&&>(engine));
    } else {
        return detail::collect<kCount, traits::has_long_code>(
            [&](int /*i*/) { return distribution(engine); });
    }
}

}  // namespace wavedice

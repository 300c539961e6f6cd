#pragma once

#include "inversion.hpp"

namespace wavedice::detail {

// The base of a distribution that takes any number of words. DistributionT supplies sample(engine),
// which is called only with valid parameters, and may supply invert(point) for Sobol engines.
template <class DistributionT, class ResultT>
struct rejecting_distribution : distribution_base<DistributionT, ResultT> {
    using call_owner = rejecting_distribution;
    static constexpr bool has_long_code = true;

    template <class EngineT>
    WAVEDICE_FN ResultT operator()(EngineT&& engine) const& {
        if constexpr (engine_traits<remove_reference<EngineT>>::is_quasi_random) {
            return invert_next(this->self(), engine);
        } else {
            check_draw<EngineT>(this->self());
            return this->valid() ? this->self().sample(engine) : invalid_result<ResultT>();
        }
    }
};

}  // namespace wavedice::detail

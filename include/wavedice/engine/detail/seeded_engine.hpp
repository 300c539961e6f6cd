#pragma once

#include "../../detail/engine_traits.hpp"
#include "../../detail/real_arguments.hpp"

namespace wavedice::detail {

// The base of an engine that is constructed from (seed, subsequence, offset).
template <class EngineT>
struct seeded_engine : engine_base<EngineT> {
    WAVEDICE_FN void seed(uint64_t value = 0, uint64_t subsequence = 0, uint64_t offset = 0) {
        static_cast<EngineT&>(*this) = EngineT(value, subsequence, offset);
    }
    WAVEDICE_RESEEDING_MUST_TAKE_INTEGERS;
};

}  // namespace wavedice::detail

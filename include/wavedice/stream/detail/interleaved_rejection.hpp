// Draws several values of a rejecting distribution in one loop, for a GPU fill. If each value had
// its own loop, a warp would wait for its slowest lane at every value. Here a lane whose proposal
// is accepted starts its next value, so a warp waits only for the greatest total of proposals.
#pragma once

#include "child_engine.hpp"

namespace wavedice::detail {

// Whether draw_interleaved takes this source: a distribution, as opposed to per_element's recipe.
template <class SourceT>
inline constexpr bool can_interleave =
    !source_traits<SourceT>::varies && traits_of<SourceT>::proposal_words != 0;

// Makes `count` values, which is not 0, of a valid distribution that uses_proposals(). Each is
// at(s, distribution, get_index()), and is passed to write_and_advance().
template <class StreamT, class DistributionT, class IndexT, class WriteT>
WAVEDICE_FN void draw_interleaved(const StreamT& s, const DistributionT& distribution,
                                  uint32_t count, IndexT get_index, WriteT write_and_advance) {
    constexpr int words = traits_of<DistributionT>::proposal_words;
    child_engine child(child_key_of<DistributionT>(s, get_index()));
    int attempts = 0;
    WAVEDICE_NO_UNROLL
    do {
        const auto proposal = distribution.try_proposal(child.next<words>());
        if (proposal.is_final || ++attempts == max_attempts) {
            write_and_advance(proposal.value);
            child = child_engine(child_key_of<DistributionT>(s, get_index()));
            attempts = 0;
            --count;
        }
        // If the compiler could tell that a rejection repeats the loop, it would nest a second one.
    } while (unhoisted(count) != 0);
}

}  // namespace wavedice::detail

#pragma once

#include "detail/hypergeometric_sampler.hpp"
#include "detail/rejecting.hpp"
#include "integer_argument.hpp"

namespace wavedice {

/// The good items among `draws` that are taken without replacement. Valid if IntT holds all three,
/// none is negative, and draws <= good + bad <= 2^63.
template <class IntT = uint64_t>
class hypergeometric_distribution
    : public detail::rejecting_distribution<hypergeometric_distribution<IntT>, IntT> {
    static_assert(detail::is_integer<IntT>, "hypergeometric_distribution needs an integer type");
    using argument = integer_argument<IntT>;

public:
    static constexpr int proposal_words = 4;

    WAVEDICE_CONSTEXPR_FN hypergeometric_distribution() : hypergeometric_distribution(1, 1, 1) {}
    WAVEDICE_CONSTEXPR_FN hypergeometric_distribution(argument good, argument bad, argument draws)
        : good_(good), bad_(bad), draws_(draws), sampler_(make_sampler()) {}

    WAVEDICE_CONSTEXPR_FN IntT good() const { return good_.value; }
    WAVEDICE_CONSTEXPR_FN IntT bad() const { return bad_.value; }
    WAVEDICE_CONSTEXPR_FN IntT draws() const { return draws_.value; }
    WAVEDICE_FN IntT(min)() const {
        return static_cast<IntT>(draws() - detail::at_most(bad(), draws()));
    }
    WAVEDICE_FN IntT(max)() const { return detail::at_most(good(), draws()); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        constexpr uint64_t most = top_bit<uint64_t>;
        return list_of(
            representable{"good", good_.fits}, parameter<must_be::a_count>("good", good()),
            representable{"bad", bad_.fits}, parameter<must_be::a_count>("bad", bad()),
            representable{"draws", draws_.fits}, parameter<must_be::a_count>("draws", draws()),
            jointly{"good + bad must be at least draws, and at most 2^63",
                    wide(good_) <= most && wide(bad_) <= most - wide(good_) &&
                        wide(draws_) <= wide(good_) + wide(bad_)});
    }

    template <class EngineT>
    WAVEDICE_FN IntT sample(EngineT& engine) const {
        return count_good_items(sampler_(engine));
    }

    WAVEDICE_FN bool uses_proposals() const { return sampler_.uses_proposals(); }
    WAVEDICE_FN detail::tentative<IntT> try_proposal(array<uint32_t, proposal_words> words) const {
        const auto count = sampler_.try_proposal(words);
        return {count_good_items(count.value), count.is_final};
    }

private:
    // The sampler counts the rarer kind of item, among those that are taken or those that are left,
    // whichever are fewer.
    WAVEDICE_CONSTEXPR_FN uint64_t total() const { return wide(good_) + wide(bad_); }
    WAVEDICE_CONSTEXPR_FN uint64_t rarer() const {
        return detail::at_most(wide(good_), wide(bad_));
    }
    WAVEDICE_CONSTEXPR_FN uint64_t fewer() const {
        return detail::at_most(wide(draws_), total() - wide(draws_));
    }
    WAVEDICE_FN IntT count_good_items(uint64_t count) const {
        const uint64_t taken = fewer() == wide(draws_) ? count : rarer() - count;
        return static_cast<IntT>(rarer() == wide(good_) ? taken : wide(draws_) - taken);
    }
    WAVEDICE_CONSTEXPR_FN detail::hypergeometric_sampler make_sampler() const {
        if (!this->valid()) return {0, 0, 0};
        return {rarer(), fewer(), total()};
    }

    WAVEDICE_FN static constexpr uint64_t wide(argument x) {
        return static_cast<uint64_t>(x.value);
    }

    argument good_;
    argument bad_;
    argument draws_;
    detail::hypergeometric_sampler sampler_;
};

}  // namespace wavedice

#pragma once

#include "../detail/block_buffer.hpp"
#include "../detail/engine_traits.hpp"
#include "../detail/real_arguments.hpp"
#include "../detail/seed_hash.hpp"

namespace wavedice {

/// An engine for a seed and two 64-bit labels, such as a time step and a particle. However much is
/// drawn from it, it never meets another key's outputs. It repeats after 2^58 outputs.
///
/// The labels fill Philox's counter, so the number of a block goes into the key schedule.
class keyed : public detail::engine_base<keyed> {
public:
    using result_type = uint32_t;
    using state_type = array<uint32_t, 8>;
    static constexpr bool has_batches = true;
    static constexpr bool has_cache_tag = true;
    static constexpr bool has_subsequences = false;
    static constexpr auto identity = static_cast<uint32_t>(detail::hash_domain::keyed);

    WAVEDICE_FN static constexpr result_type(min)() { return 0; }
    WAVEDICE_FN static constexpr result_type(max)() { return 0xffffffff; }

    keyed() = default;
    template <class SeedT, class FirstT = int, class SecondT = int,
              class = detail::if_any_is_real<SeedT, FirstT, SecondT>>
    explicit keyed(SeedT integer_seed, FirstT integer_label = 0, SecondT = 0) = delete;
    WAVEDICE_FN explicit keyed(uint64_t seed, uint64_t first_label = 0, uint64_t second_label = 0)
        : blocks_{seed, first_label, second_label, 0}, buffer_{} {}

    template <class SeedT, class FirstT = int, class SecondT = int,
              class = detail::if_any_is_real<SeedT, FirstT, SecondT>>
    void seed(SeedT integer_seed, FirstT integer_label = 0, SecondT = 0) = delete;
    WAVEDICE_FN void seed(uint64_t value = 0, uint64_t first_label = 0, uint64_t second_label = 0) {
        *this = keyed(value, first_label, second_label);
    }

    WAVEDICE_FN result_type operator()() { return next<1>()[0]; }

    /// The next kCount outputs.
    template <int kCount>
    WAVEDICE_FN array<result_type, kCount> next() {
        return buffer_.template take<kCount, detail::hash_blocks<domain>&>(blocks_);
    }

    WAVEDICE_FN void discard(uint64_t n) {
        const uint64_t target = position() + n;
        blocks_.tweak = target / 4;
        buffer_.clear();
        if (target % 4 != 0) buffer_.assign(blocks_.next(), 4 - detail::low(target % 4));
    }

    /// The seed, the two labels and the number of outputs so far, each lowest word first.
    WAVEDICE_FN state_type state() const {
        using detail::counter_of;
        return detail::concatenate(counter_of(blocks_.key, blocks_.first),
                                   counter_of(blocks_.second, position()));
    }

    WAVEDICE_FN static keyed from_state(state_type saved) {
        using detail::join;
        keyed engine(join(saved[0], saved[1]), join(saved[2], saved[3]), join(saved[4], saved[5]));
        engine.discard(join(saved[6], saved[7]));
        return engine;
    }

    WAVEDICE_FN detail::cache_tag get_cache_tag() const {
        return blocks_.get_position(buffer_.size()).to_tag();
    }
    WAVEDICE_FN bool continues_from(detail::cache_tag tag) const {
        return blocks_.get_position(buffer_.size()).is_at_or_after(tag);
    }

    WAVEDICE_FN friend bool operator==(const keyed& a, const keyed& b) {
        return a.state() == b.state();
    }
    WAVEDICE_FN friend bool operator!=(const keyed& a, const keyed& b) { return !(a == b); }

private:
    static constexpr auto domain = detail::hash_domain::keyed;

    WAVEDICE_FN uint64_t position() const {
        return (4 * blocks_.tweak - buffer_.size()) % (uint64_t{1} << 58);
    }

    detail::hash_blocks<domain> blocks_;
    detail::block_buffer<uint32_t, 4> buffer_;
};

/// One label for the pairs (i, j) and (j, i). Pairs of numbers below 2^32 all get distinct labels.
/// Higher bits are hashed in, so two pairs that have any share a label with probability 2^-64.
template <class FirstT, class SecondT>
WAVEDICE_FN constexpr uint64_t unordered_pair(FirstT i, SecondT j) {
    using namespace detail;
    static_assert(is_integer<FirstT> && is_integer<SecondT>, "a label must be an integer");
    using word = conditional<(sizeof(FirstT) > 4 || sizeof(SecondT) > 4), uint64_t, uint32_t>;
    const uint64_t lesser = at_most(static_cast<word>(i), static_cast<word>(j));
    const uint64_t greater = at_least(static_cast<word>(i), static_cast<word>(j));
    return join(low(lesser), low(greater)) ^ mix_bits(join(high(lesser), high(greater)));
}

}  // namespace wavedice

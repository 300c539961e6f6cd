// rocRAND's Sobol states, with the fields of version 6.4. If kShared, a state points to the
// caller's direction vectors, and otherwise it holds a copy.
#pragma once

#include "draws.hpp"

namespace wavedice::compat {

template <class WordT, bool kShared>
struct rocrand_sobol_fields {
    WordT d;  // the next point
    WordT i;  // its index
    detail::conditional<kShared, const WordT*, WordT[8 * sizeof(WordT)]> vectors;
};

// The member functions that the plain and the scrambled states have in common.
template <class StateT, class WordT, bool kShared>
class rocrand_sobol_calls {
public:
    using policy = rocrand_policy;

    WAVEDICE_FN static constexpr bool uses_shared_vectors() { return kShared; }
    WAVEDICE_FN WordT current() const { return static_cast<const StateT*>(this)->engine().point(); }
    WAVEDICE_FN WordT next() { return outputs<1>(static_cast<StateT*>(this))[0]; }
    WAVEDICE_FN WordT operator()() { return next(); }
    WAVEDICE_FN void discard() { next(); }
    WAVEDICE_FN void discard(WordT n) { skip(n, static_cast<StateT*>(this)); }
    WAVEDICE_FN void discard_stride(WordT n) { discard(n); }
};

template <class WordT, bool kShared>
class rocrand_sobol : public rocrand_sobol_calls<rocrand_sobol<WordT, kShared>, WordT, kShared> {
public:
    using sobol32_state = rocrand_sobol_fields<WordT, kShared>;
    using sobol64_state = sobol32_state;

    rocrand_sobol() = default;
    template <class GivenT>
    WAVEDICE_FN rocrand_sobol(const GivenT* directions, WordT offset) {
        initialise_sobol(directions, 0, offset, this);
    }

    template <class GivenT>
    WAVEDICE_FN void start(const GivenT* directions, WordT scramble) {
        if constexpr (kShared) {
            m_state.vectors = directions;
        } else {
            copy_directions(directions, m_state.vectors);
        }
        m_state.i = 0;
        m_state.d = scramble;
    }
    WAVEDICE_FN sobol_engine<WordT> engine() const {
        const WordT* directions = m_state.vectors;
        return sobol_engine<WordT>::resume(kShared ? directions : detail::in_memory(directions),
                                           m_state.i, m_state.d);
    }
    WAVEDICE_FN void set_engine(sobol_engine<WordT> engine) {
        m_state.i = engine.index();
        m_state.d = engine.point();
    }

protected:
    rocrand_sobol_fields<WordT, kShared> m_state;
};

template <class WordT, bool kShared>
class rocrand_scrambled_sobol
    : public rocrand_sobol_calls<rocrand_scrambled_sobol<WordT, kShared>, WordT, kShared> {
public:
    rocrand_scrambled_sobol() = default;
    template <class GivenT>
    WAVEDICE_FN rocrand_scrambled_sobol(const GivenT* directions, WordT scramble, WordT offset) {
        initialise_sobol(directions, scramble, offset, this);
    }

    template <class GivenT>
    WAVEDICE_FN void start(const GivenT* directions, WordT scramble) {
        m_engine.start(directions, 0);
        scramble_constant = scramble;
    }
    WAVEDICE_FN sobol_engine<WordT> engine() const { return shifted(m_engine.engine()); }
    WAVEDICE_FN void set_engine(sobol_engine<WordT> engine) {
        m_engine.set_engine(shifted(engine));
    }

protected:
    rocrand_sobol<WordT, kShared> m_engine;
    WordT scramble_constant;

private:
    WAVEDICE_FN sobol_engine<WordT> shifted(sobol_engine<WordT> engine) const {
        return sobol_engine<WordT>::resume(engine.directions(), engine.index(),
                                           engine.point() ^ scramble_constant);
    }
};

}  // namespace wavedice::compat

#define WAVEDICE_ROCRAND_SOBOL_STATE(name, base, WordT)                                 \
    struct rocrand_state_##name : wavedice::compat::base<WordT, false> {                \
        using base::base;                                                               \
    };                                                                                  \
    namespace rocrand_device {                                                          \
    template <bool kShared>                                                             \
    using name##_engine =                                                               \
        ::wavedice::detail::conditional<kShared, ::wavedice::compat::base<WordT, true>, \
                                        ::rocrand_state_##name>;                        \
    }
WAVEDICE_ROCRAND_SOBOL_STATE(sobol32, rocrand_sobol, unsigned)
WAVEDICE_ROCRAND_SOBOL_STATE(sobol64, rocrand_sobol, unsigned long long)
WAVEDICE_ROCRAND_SOBOL_STATE(scrambled_sobol32, rocrand_scrambled_sobol, unsigned)
WAVEDICE_ROCRAND_SOBOL_STATE(scrambled_sobol64, rocrand_scrambled_sobol, unsigned long long)
#undef WAVEDICE_ROCRAND_SOBOL_STATE

namespace rocrand_device {
template <bool kShared>
using sobol32_state = ::wavedice::compat::rocrand_sobol_fields<unsigned, kShared>;
template <bool kShared>
using sobol64_state = ::wavedice::compat::rocrand_sobol_fields<unsigned long long, kShared>;
}  // namespace rocrand_device

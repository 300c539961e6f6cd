// rocRAND's pseudo-random states. Each is a class that keeps its fields in `m_state`.
#pragma once

#include "draws.hpp"
#include "rocrand_constants.hpp"
#include "rocrand_fields.hpp"

namespace wavedice::compat {

template <class FieldsT>
class rocrand_engine {
public:
    using policy = rocrand_policy;
    WAVEDICE_FN auto engine() { return m_state.engine(); }
    WAVEDICE_FN void set_engine(engine_of<FieldsT> engine) { m_state.set_engine(engine); }
    template <class OwnerT = FieldsT>
    WAVEDICE_FN spares_of<OwnerT> spares() {
        return m_state.spares();
    }

    WAVEDICE_FN void seed(unsigned long long value = 0, unsigned long long subsequence = 0,
                          unsigned long long offset = 0) {
        initialise(value, subsequence, offset, this);
    }

    // A counter-based engine goes back to its seed. An MRG skips on from where it is.
    WAVEDICE_FN void restart(unsigned long long subsequence, unsigned long long offset) {
        if constexpr (detail::engine_traits<engine_of<FieldsT>>::is_counter_based) {
            seed(engine().seed(), subsequence, offset);
        } else {
            discard_subsequence(subsequence);
            discard(offset);
        }
    }

    // Unlike rocrand(), this does not stretch an MRG's output to 32 bits.
    WAVEDICE_FN output_of<engine_of<FieldsT>> next() { return outputs<1>(this)[0]; }
    WAVEDICE_FN output_of<engine_of<FieldsT>> operator()() { return next(); }
    WAVEDICE_FN auto next2() { return to_vector(outputs<2>(this)); }
    WAVEDICE_FN auto next4() { return to_vector(outputs<4>(this)); }

    WAVEDICE_FN void discard(unsigned long long n) { skip(n, this); }
    WAVEDICE_FN void discard_subsequence(unsigned long long n) { skip_subsequences(n, this); }
    WAVEDICE_FN void discard_sequence(unsigned long long n) { skip_sequences(n, this); }

protected:
    FieldsT m_state;
};

template <class EngineT>
struct rocrand_threefry_engine : rocrand_engine<rocrand_threefry_fields<EngineT>> {
    using state_type = rocrand_threefry_fields<EngineT>;
    using state_vector_type = typename state_type::vector_type;

    // With no argument, rocRAND only makes the current block again.
    WAVEDICE_FN void discard(unsigned long long n = 0) { skip(n, this); }
};

}  // namespace wavedice::compat

// As in rocRAND, a state that is given no seed starts from the default one.
#define WAVEDICE_ROCRAND_STATE(name, BaseT, default_seed)                    \
    struct rocrand_state_##name : wavedice::compat::BaseT {                  \
        using name##_engine = rocrand_state_##name;                          \
        using name##_state = decltype(m_state);                              \
        WAVEDICE_FN rocrand_state_##name() { seed(default_seed); }           \
        WAVEDICE_FN rocrand_state_##name(unsigned long long value,           \
                                         unsigned long long subsequence = 0, \
                                         unsigned long long offset = 0) {    \
            seed(value, subsequence, offset);                                \
        }                                                                    \
    };                                                                       \
    namespace rocrand_device {                                               \
    using name##_engine = ::rocrand_state_##name;                            \
    }
#define WAVEDICE_ROCRAND_PLAIN(name, fields, default_seed) \
    WAVEDICE_ROCRAND_STATE(name, rocrand_engine<wavedice::compat::fields>, default_seed)
#define WAVEDICE_ROCRAND_THREEFRY(name) \
    WAVEDICE_ROCRAND_STATE(name##_20, rocrand_threefry_engine<wavedice::name>, 0)

WAVEDICE_ROCRAND_PLAIN(xorwow, rocrand_xorwow_fields, ROCRAND_XORWOW_DEFAULT_SEED)
WAVEDICE_ROCRAND_PLAIN(philox4x32_10, rocrand_philox_fields, ROCRAND_PHILOX4x32_DEFAULT_SEED)
WAVEDICE_ROCRAND_PLAIN(mrg32k3a, rocrand_mrg32k3a_fields, ROCRAND_MRG32K3A_DEFAULT_SEED)
WAVEDICE_ROCRAND_PLAIN(mrg31k3p, rocrand_mrg31k3p_fields, ROCRAND_MRG31K3P_DEFAULT_SEED)
WAVEDICE_ROCRAND_THREEFRY(threefry2x32)
WAVEDICE_ROCRAND_THREEFRY(threefry2x64)
WAVEDICE_ROCRAND_THREEFRY(threefry4x32)
WAVEDICE_ROCRAND_THREEFRY(threefry4x64)

#undef WAVEDICE_ROCRAND_THREEFRY
#undef WAVEDICE_ROCRAND_PLAIN
#undef WAVEDICE_ROCRAND_STATE

// Its seed is its four state words.
struct rocrand_state_lfsr113
    : wavedice::compat::rocrand_engine<wavedice::compat::rocrand_lfsr113_fields> {
    using lfsr113_engine = rocrand_state_lfsr113;
    using lfsr113_state = decltype(m_state);

    WAVEDICE_FN rocrand_state_lfsr113() {
        seed(uint4{ROCRAND_LFSR113_DEFAULT_SEED_X, ROCRAND_LFSR113_DEFAULT_SEED_Y,
                   ROCRAND_LFSR113_DEFAULT_SEED_Z, ROCRAND_LFSR113_DEFAULT_SEED_W});
    }
    WAVEDICE_FN rocrand_state_lfsr113(uint4 words, unsigned long long subsequence = 0,
                                      unsigned long long offset = 0) {
        seed(words, subsequence, offset);
    }

    WAVEDICE_FN void seed(uint4 words, unsigned long long subsequence = 0,
                          unsigned long long offset = 0) {
        m_state.subsequence = words;
        set_engine(wavedice::lfsr113::from_state(wavedice::compat::to_words(words)));
        restart(subsequence, offset);
    }
    WAVEDICE_FN void discard(unsigned long long n) { rocrand_engine::discard(n); }
    WAVEDICE_FN void discard() { next(); }
};

namespace rocrand_device {
using lfsr113_engine = ::rocrand_state_lfsr113;
}

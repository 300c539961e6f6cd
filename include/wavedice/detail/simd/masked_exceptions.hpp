#pragma once

#include "../platform/standard_library.hpp"
#include "instruction_sets.hpp"

namespace wavedice::detail {

// Host code. While this object exists, floating-point exceptions are masked. Its destructor
// restores the flags. SIMD code computes both sides of every branch, so it raises flags that mean
// nothing.
class masked_exceptions {
public:
#if defined(WAVEDICE_X86_LANES)
    masked_exceptions() : saved_(control()) {
        if ((saved_ & all_masks) != all_masks) set_control(saved_ | all_masks);
    }
    ~masked_exceptions() {
        // The inexact, underflow and denormal flags stay raised, so there is seldom a write.
        const uint32_t now = control();
        const uint32_t restored = saved_ | (now & harmless_flags);
        if (restored != now) set_control(restored);
    }
#else
    masked_exceptions() { std::feholdexcept(&saved_); }
    ~masked_exceptions() { std::fesetenv(&saved_); }
#endif
    masked_exceptions(const masked_exceptions&) = delete;
    masked_exceptions& operator=(const masked_exceptions&) = delete;

private:
#if defined(WAVEDICE_X86_LANES)
    // MXCSR alone, since <cfenv> also saves the x87 state, which takes longer than a short fill.
    static constexpr uint32_t all_masks = 0x1f80;
    static constexpr uint32_t harmless_flags = 0x32;

    static uint32_t control() {
        uint32_t bits = 0;
        asm volatile("stmxcsr %0" : "=m"(bits) : : "memory");
        return bits;
    }
    static void set_control(uint32_t bits) { asm volatile("ldmxcsr %0" : : "m"(bits) : "memory"); }

    uint32_t saved_;
#else
    std::fenv_t saved_{};
#endif
};

}  // namespace wavedice::detail

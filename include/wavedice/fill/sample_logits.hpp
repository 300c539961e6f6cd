#pragma once

#include "../detail/overlap.hpp"
#include "jobs.hpp"
#include "token_job.hpp"

namespace wavedice {

namespace detail {

[[noreturn]] inline void refuse_logits(const char* reason) {
    throw std::invalid_argument(std::string("wavedice::sample_logits: ") + reason);
}

template <bool kPerThread, class WhereT, class FromT, class LogitT>
void sample_rows(WhereT where, FromT from, const LogitT* logits, size_t rows, size_t columns,
                 double_argument given_temperature, uint32_t* tokens, uint64_t first) {
    const double temperature = snapped_to_zero(given_temperature);
    if (!counts_as_finite_and_not_negative(temperature) || temperature > 0x1p100)
        refuse_logits("temperature must be from 0 to 2^100");
    if (rows == 0) return;
    if (columns == 0 || columns > 1U << 31) refuse_logits("columns must be from 1 to 2^31");
    if (rows > PTRDIFF_MAX / sizeof(float) / columns) refuse_logits("rows * columns overflows");
    if (first + (rows - 1) < first) refuse_logits("first + rows overflows");
    if (logits == nullptr || tokens == nullptr) refuse_logits("logits or tokens is null");
    if (reinterpret_cast<std::uintptr_t>(logits) % alignof(LogitT) != 0 ||
        reinterpret_cast<std::uintptr_t>(tokens) % alignof(uint32_t) != 0)
        refuse_logits("logits or tokens is not aligned for its element type");
    if (arrays_overlap(logits, rows * columns, tokens, rows))
        refuse_logits("tokens overlaps logits");
    const double scale = temperature < 0x1p-100 ? 0 : log2_e<double> / not_speculated(temperature);
    back_end<WhereT, kPerThread>::sample_rows(
        where, token_job<FromT, LogitT>{from, first, logits, rows, low(columns), scale, tokens});
}

}  // namespace detail

/// tokens[r] is a column of row r, drawn in proportion to exp(logit / temperature), or the first
/// largest if the temperature is 0. Rows are adjacent, and row r uses position first + r of the
/// stream. A row with a NaN, or with only -infinity, gives UINT32_MAX. Throws as a fill does.
template <class WhereT, class EngineT, class LogitT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void sample_logits(WhereT where, stream<EngineT> s, const LogitT* logits, std::size_t rows,
                   std::size_t columns, detail::double_argument temperature, uint32_t* tokens,
                   uint64_t first = 0) {
    detail::sample_rows<kPerThread>(where, s, logits, rows, columns, temperature, tokens, first);
}

/// The same on a GPU, with a stream in device memory that is read when the kernel runs.
template <class WhereT, class EngineT, class LogitT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void sample_logits(WhereT where, const stream<EngineT>* on_device, const LogitT* logits,
                   std::size_t rows, std::size_t columns, detail::double_argument temperature,
                   uint32_t* tokens, uint64_t first = 0) {
    if (on_device == nullptr) detail::refuse_logits("the stream pointer is null");
    detail::sample_rows<kPerThread>(where, on_device, logits, rows, columns, temperature, tokens,
                                    first);
}

}  // namespace wavedice

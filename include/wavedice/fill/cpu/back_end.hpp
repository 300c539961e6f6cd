// The CPU back end: shares a fill out between threads.
#pragma once

#include "../../distribution/discrete.hpp"
#include "../checks/refusal.hpp"
#include "../chunks.hpp"
#include "../jobs.hpp"
#include "../token_job.hpp"
#include "batch_writer.hpp"
#include "sobol_writer.hpp"

namespace wavedice {

/// Fills on the host. Results depend on neither member.
struct cpu {
    int threads = 1;  ///< Needs OpenMP. 0 leaves the number to OpenMP.
    instruction_set instructions = instruction_set::best;
};

namespace detail {

// Takes as many whole vectors as there are from the front of a job.
template <class ValueT>
struct permuting_kernel {
    permuting_job<ValueT>* rest;

    template <class SetT>
    WAVEDICE_SIMD_FN void run() const {
        using shape = full_shape<uint64_t, SetT, 4>;
        using wide = lanes<uint64_t, shape>;
        constexpr size_t count = sizeof(wide) / 8;
        permuting_job<ValueT> job = *rest;
        for (; job.size >= count; job.size -= count, job.first += count, job.out += count)
            lanes<ValueT, shape>(job.order.template walk<true>(lane_numbers<wide>() + job.first))
                .store(job.out);
        *rest = job;
    }
};

template <bool kPerThread>
struct back_end<cpu, kPerThread> {
    using memory = host_memory;
    static constexpr uint64_t packets_per_chunk = 1 << 15;
    static constexpr uint64_t largest_cache = uint64_t{64} << 20;

    template <class FromT, class SourceT, class ValueT, int kRank>
    WAVEDICE_HOST_FN static void write(cpu where, const FromT& from, const SourceT& source,
                                       ValueT* out, const runs<kRank>& layout, uint64_t first) {
        static_assert(!std::is_pointer_v<FromT>,
                      "only a GPU fill reads its stream through a pointer");
        // SIMD code stores every value before scalar code makes a few again, from their parameters.
        // So a fill in place goes through a buffer.
        constexpr bool rereads_parameters = source_traits<SourceT>::varies && runs_in_simd<SourceT>;
        bool is_buffered = layout.stride != 1;
        if constexpr (rereads_parameters)
            is_buffered |= static_cast<const void*>(source.arguments.first) == out;
        const batch_writer<typename FromT::engine_type, SourceT, ValueT> writer{
            from, source, instructions_of(where),
            !is_buffered && layout.elements() * sizeof(ValueT) >= largest_cache};
        if (where.threads == 1 && layout.rank == 0 && !is_buffered && !writer.exceeds_cache)
            return writer({first, 0, out, layout.length});
        const chunked_output<ValueT, kRank, destination::line_bytes / packet_bytes> chunks(
            out, layout, packets_per_chunk);
        for_each(where, chunks.count(), [&](uint64_t item) {
            const auto chunk = chunks[item];
            const output_span<ValueT> span{first + chunk.index, chunk.element, chunk.out,
                                           chunk.size};
            if constexpr (runs<kRank>::may_have_stride || rereads_parameters) {
                if (is_buffered) return scatter(writer, span, layout.stride);
            }
            writer(span);
        });
    }

    template <class FromT, class LogitT>
    static void sample_rows(cpu where, const token_job<FromT, LogitT>& job) {
        static_assert(!std::is_pointer_v<FromT>, "only a GPU reads its stream through a pointer");
        for_each(where, job.rows, [&](uint64_t number) {
            const masked_exceptions traps_masked;
            const token_row<LogitT> row = job.row(number);
            // Several surveys, so that the two best chunks seldom share one.
            constexpr uint32_t most_shares = 256;
            const uint32_t shares = at_most(job.columns / 256 + 1, most_shares);
            token_survey found[most_shares];
            float floor = token_row<LogitT>::lowest;
            for (uint32_t i = 0; i < shares; ++i) {
                found[i] = row.survey({i, shares});
                floor = at_least(found[i].floor, floor);
            }
            token_candidate winner = token_candidate::none();
            for (uint32_t i = 0; i < shares; ++i)
                winner = better(winner, row.best({i, shares}, found[i], floor));
            job.tokens[number] = winner.column;
        });
    }

    template <class PointsT, class SourceT, class ValueT>
    static void write_points(cpu where, const PointsT& from, const SourceT& source, ValueT* out,
                             uint64_t points, point_order order) {
        run(where, sobol_writer<PointsT, SourceT, ValueT>(from, source, out, points, order,
                                                          instructions_of(where)));
    }

    template <class JobT>
    static void run(cpu where, const JobT& job) {
        for_each(where, job.count(), job);
    }

    template <class ValueT>
    static void run(cpu where, const permuting_job<ValueT>& job) {
        constexpr uint64_t chunk = 4096;
        const instruction_set instructions = instructions_of(where);
        for_each(where, (job.size + chunk - 1) / chunk, [&](uint64_t item) {
            const uint64_t start = item * chunk;
            permuting_job<ValueT> rest{job.order, job.out + start, at_most(job.size - start, chunk),
                                       job.first + start};
            if (instructions != instruction_set::scalar)
                run_with_simd(instructions, permuting_kernel<ValueT>{&rest});
            for (uint64_t k = 0; k < rest.size; ++k) rest(k);
        });
    }

private:
    // Writes a span whose elements are `stride` apart, through a buffer.
    template <class WriterT, class ValueT>
    static void scatter(const WriterT& writer, output_span<ValueT> rest, uint64_t stride) {
        element<ValueT> buffer[16384 / sizeof(ValueT) + 1];
        for (uint64_t done = 0; done < rest.size; done += std::size(buffer)) {
            const size_t count = at_most(rest.size - done, std::size(buffer));
            writer(
                {rest.index + done, rest.element + done, reinterpret_cast<ValueT*>(buffer), count});
            for (size_t k = 0; k < count; ++k)
                *reinterpret_cast<element<ValueT>*>(displaced(rest.out, (done + k) * stride)) =
                    buffer[k];
        }
    }

    static instruction_set instructions_of(cpu where) {
        if (!is_supported(where.instructions))
            refuse_fill("this processor or build lacks the chosen instructions");
        return where.instructions == instruction_set::best ? best_instruction_set()
                                                           : where.instructions;
    }

    template <class JobT>
    static void for_each(cpu where, uint64_t count, const JobT& job) {
        if (where.threads < 0) refuse_fill("threads is negative");
#if defined(_OPENMP)
        const auto end = static_cast<int64_t>(count);  // OpenMP 2 needs a signed index
        if (where.threads == 0 && count > 1) {
#pragma omp parallel for schedule(static)
            for (int64_t item = 0; item < end; ++item) job(static_cast<uint64_t>(item));
            return;
        }
        if (const auto threads =
                static_cast<int>(at_most(static_cast<uint64_t>(where.threads), count));
            threads > 1) {
#pragma omp parallel for schedule(static) num_threads(threads)
            for (int64_t item = 0; item < end; ++item) job(static_cast<uint64_t>(item));
            return;
        }
#endif
        for (uint64_t item = 0; item < count; ++item) job(item);
    }
};

}  // namespace detail

}  // namespace wavedice

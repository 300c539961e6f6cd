// Host code: the order of rocRAND's Philox and Threefry, whose slots take the outputs of
// subsequence 0 in turn.
#pragma once

#include "bulk_generator.hpp"
#include "cpu_slots.hpp"

namespace wavedice::compat::generators {

// An item is a block's worth of slots.
template <class EngineT, class FormatT>
struct counter_job {
    EngineT first;
    FormatT format;
    window out;

    uint64_t count() const { return out.slots(FormatT::slot_bytes); }
    WAVEDICE_FN void operator()(uint64_t item) const {
        EngineT engine = first;
        engine.discard(item * FormatT::inputs);
        out.store(item, format(engine.template next<FormatT::inputs>()));
    }
};

template <class SourceT>
class counter_generator final : public formatting_generator<counter_generator<SourceT>, SourceT> {
    using base = formatting_generator<counter_generator, SourceT>;
    using engine = typename SourceT::engine;
    using output = typename SourceT::output;

public:
    using base::base;

    template <class FormatT>
    void write_as(const FormatT& format, window out) {
#if defined(WAVEDICE_LAUNCHES_KERNELS)
        if (this->on_device()) {
            using block = repeated_format<SourceT, FormatT, engine::block_size / FormatT::inputs>;
            detail::back_end<gpu>::run(
                gpu_of(this->queue()),
                counter_job<engine, block>{next_engine(), {{}, format}, out});
            used_ += out.slots(FormatT::slot_bytes) * FormatT::inputs;
            return;
        }
#endif
        fill_slots_on_cpu(format, out, [this](output* outputs, size_t slots) {
            make_on_cpu(outputs, slots * FormatT::inputs);
        });
    }

private:
    void start() override { used_ = 0; }

    engine next_engine() const {
        engine next(this->seed(), 0, this->offset());
        next.discard(used_);
        return next;
    }

    void make_on_cpu(output* outputs, size_t count) {
        if constexpr (detail::is_same<engine, philox4x32>) {
            fill(cpu{}, stream<>(this->seed(), 0, this->offset()), bits_distribution<uint32_t>(),
                 outputs, count, used_);
        } else {
            constexpr size_t size = engine::block_size;
            engine next = next_engine();
            for (size_t k = 0; k < count; k += size) {
                const auto block = next.template next<engine::block_size>();
                std::copy(block.begin(), block.end(), outputs + k);
            }
        }
        used_ += count;
    }

    uint64_t used_ = 0;  // outputs, since the offset
};

}  // namespace wavedice::compat::generators

// Runs a grid. Each CPU thread takes a block, and runs its warps in turn, each to its next barrier.
#include "launch.hpp"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <cstdio>
#include <deque>
#include <future>
#include <memory>
#include <print>
#include <set>
#include <sstream>
#include <thread>
#include <utility>

#include "device_memory.hpp"
#include "printf_format.hpp"

namespace interpreter {

namespace {

std::uint64_t volume(extent size) { return std::uint64_t{size[0]} * size[1] * size[2]; }

std::uint64_t coordinate(std::uint64_t index, extent size, std::uint64_t axis) {
    for (std::uint64_t lower = 0; lower < axis; ++lower) index /= size[lower];
    return index % size[axis];
}

// The first fields of code object version 5, from LLVM's "User Guide for AMDGPU Backend".
struct implicit_arguments {
    extent block_count;
    std::array<std::uint16_t, 3> group_size;
    std::array<std::uint16_t, 3> remainder;
};

// A load or a store of one element.
template <class Unsigned>
void transfer(const instruction& op, void* memory, std::uint64_t& value) {
    Unsigned bits = 0;
    if (op.what == instruction::kind::store) {
        bits = static_cast<Unsigned>(value);
        std::memcpy(memory, &bits, sizeof(bits));
    } else {
        std::memcpy(&bits, memory, sizeof(bits));
        const auto sign = std::uint64_t{op.extends_sign} << (8 * sizeof(bits) - 1);
        value = (bits ^ sign) - sign;
    }
}

thread_local profile* counting = nullptr;

}  // namespace

class warp {
public:
    warp(const launch& grid, std::vector<char>& shared, profile* counted)
        : grid_(grid), shared_(shared), counted_(counted) {}

    void start(std::uint64_t block, std::uint64_t first_thread) {
        if (counted_ != nullptr) ++counted_->warps;
        block_ = block;
        first_thread_ = first_thread;
        const function& kernel = *grid_.kernel_;
        warp_register* registers = registers_of(kernel);
        for (std::size_t i = 0; i < kernel.parameters.size(); ++i)
            registers[kernel.parameters[i].number].fill(argument_address(i));
        stack_used_ = 0;
        enter(kernel, registers);
        const std::uint64_t count = volume(grid_.threads_) - first_thread;
        paused_ = {{0, count < warp_size ? (1U << count) - 1 : all_lanes}};
    }

    // Returns whether the warp has stopped at a barrier.
    bool resume() {
        paused_ = execute(*grid_.kernel_, registers_of(*grid_.kernel_), std::move(paused_));
        return !paused_.empty();
    }

private:
    static constexpr std::size_t stack_bytes = 1 << 14;
    struct alignas(256) stack : std::array<char, stack_bytes> {};
    using lanes_by_instruction = std::map<std::size_t, lane_mask>;

    // After a divergent branch, the lanes that are earliest in the code run first. Others join them
    // when they reach the same instruction. Returns the lanes that have stopped at a barrier.
    lanes_by_instruction execute(const function& body, warp_register* registers,
                                 lanes_by_instruction waiting) {
        lanes_by_instruction at_barrier;
        lane_mask lanes = 0;
        for (std::size_t next = 0; lanes != 0 || !waiting.empty();) {
            if (!waiting.empty() && (lanes == 0 || waiting.begin()->first <= next)) {
                if (lanes != 0) waiting[next] |= lanes;
                std::tie(next, lanes) = *waiting.begin();
                waiting.erase(waiting.begin());
            }
            const instruction& op = body.code[next++];
            const lane_mask active = op.is_guarded ? lanes & guard_of(op, registers) : lanes;
            if (counted_ != nullptr) count(op, registers, active);
            if (active == 0) continue;
            switch (op.what) {
                case instruction::kind::compute:
                    op.computes->run(registers, op.operands.data(), active);
                    break;
                case instruction::kind::load:
                case instruction::kind::store:
                    access(op, registers, active);
                    break;
                case instruction::kind::branch:
                    if (active == lanes) {
                        next = op.branch_target;
                    } else {
                        waiting[op.branch_target] |= active;
                        lanes &= ~active;
                    }
                    break;
                case instruction::kind::call:
                    call(op, registers, active);
                    break;
                case instruction::kind::barrier:
                    at_barrier[next] |= active;
                    [[fallthrough]];
                case instruction::kind::leave:
                    lanes &= ~active;
                    break;
                case instruction::kind::vprintf:
                    for_each_lane(active, [&](unsigned lane) { run_vprintf(op, registers, lane); });
                    break;
                case instruction::kind::append_printf_argument:
                    for_each_lane(active, [&](unsigned lane) {
                        append_printf_argument(op, registers, lane);
                    });
                    break;
                case instruction::kind::trap:
                    if (!op.operands.empty()) print_assertion(op, registers, active);
                    throw fault("the kernel trapped");
            }
        }
        return at_barrier;
    }

    void count(const instruction& op, const warp_register* registers, lane_mask active) {
        counted_->spent += op.price;
        counted_->divisions += op.divides ? 1 : 0;
        if (!op.is_global) return;
        const std::uint64_t bytes = (op.operands.size() - 1) * op.element_bytes;
        std::set<std::uint64_t> sectors;
        for_each_lane(active, [&](unsigned lane) {
            const std::uint64_t address = registers[op.operands.back()][lane] + op.address_offset;
            if (address - address_of(&stacks_[lane]) < stack_bytes) return;
            if (op.what == instruction::kind::load) {
                counted_->bytes_loaded += bytes;
            } else {
                counted_->bytes_stored += bytes;
                ++counted_->lane_stores;
                sectors.insert(address / profile::sector_bytes);
            }
        });
        counted_->sectors_stored += sectors.size();
    }

    void enter(const function& body, warp_register* registers) {
        const std::size_t frame = (stack_used_ + 255) / 256 * 256;
        stack_used_ = frame + body.frame_bytes;
        if (stack_used_ > stack_bytes) throw fault("a thread's stack overflowed");
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            std::memset(stacks_[lane].data() + frame, 0xCD, body.frame_bytes);
            for (const auto& [number, offset] : body.locals)
                registers[number][lane] = address_of(&stacks_[lane]) + frame + offset;
            for (const auto& [number, which] : body.specials)
                registers[number][lane] = special(which, lane);
        }
    }

    std::uint64_t special(std::uint64_t which, unsigned lane) const {
        const std::uint64_t axis = which % 3;
        switch (which / 3) {
            case 0:
                return coordinate(first_thread_ + lane, grid_.threads_, axis);
            case 1:
                return coordinate(block_, grid_.blocks_, axis);
            case 2:
                return grid_.threads_[axis];
            case 3:
                return grid_.blocks_[axis];
            default:
                return argument_address(grid_.argument_places_.size() - 1);
        }
    }

    std::uint64_t argument_address(std::size_t index) const {
        return address_of(&grid_.arguments_[grid_.argument_places_[index].start]);
    }

    static lane_mask guard_of(const instruction& op, const warp_register* registers) {
        lane_mask set = 0;
        for (unsigned lane = 0; lane < warp_size; ++lane)
            set |= lane_mask{registers[op.guard][lane] != 0} << lane;
        return op.guard_value ? set : ~set;
    }

    // The operands are the addresses of the caller's own copies of the parameters.
    void call(const instruction& op, const warp_register* registers, lane_mask lanes) {
        warp_register* inner = registers_of(*op.callee);
        for (std::size_t i = 0; i < op.operands.size(); ++i)
            inner[op.callee->parameters.at(i).number] = registers[op.operands[i]];
        if (!op.callee->shared.empty()) throw fault("shared memory outside a kernel's own body");
        const std::size_t caller_bytes = stack_used_;
        enter(*op.callee, inner);
        if (!execute(*op.callee, inner, {{0, lanes}}).empty())
            throw fault("a barrier outside a kernel's own body");
        stack_used_ = caller_bytes;
    }

    // The first parameter of __assertfail is the message.
    void print_assertion(const instruction& op, const warp_register* registers, lane_mask lanes) {
        for_each_lane(lanes, [&](unsigned lane) {
            const std::uint64_t message = read_memory(op, registers[op.operands[0]][lane], 8, lane);
            std::println(stderr, "{}", read_string(op, message, lane));
        });
    }

    // NVIDIA's printf. The operands are the addresses of the result, of a pointer to the format,
    // and of a pointer to the arguments, each of which is aligned to its size.
    void run_vprintf(const instruction& op, const warp_register* registers, unsigned lane) {
        const std::uint64_t format = read_memory(op, registers[op.operands[1]][lane], 8, lane);
        std::uint64_t end = read_memory(op, registers[op.operands[2]][lane], 8, lane);
        std::int32_t argument_count = 0;
        print_message(op, format, lane, [&](std::size_t bytes) {
            ++argument_count;
            end = (end + bytes - 1) / bytes * bytes + bytes;
            return read_memory(op, end - bytes, bytes, lane);
        });
        std::memcpy(pointer_to(registers[op.operands[0]][lane]), &argument_count,
                    sizeof(argument_count));
    }

    // AMD's printf, as amd_printf.hpp declares it. The first argument of a message is its format.
    void append_printf_argument(const instruction& op, const warp_register* registers,
                                unsigned lane) {
        std::vector<std::uint64_t>& arguments = pending_printf_arguments_[lane];
        arguments.push_back(read_memory(op, registers[op.operands[0]][lane], 8, lane));
        const bool is_last = read_memory(op, registers[op.operands[1]][lane], 4, lane) != 0;
        if (!is_last) return;
        std::size_t index = 0;
        print_message(op, arguments[0], lane, [&](std::size_t /*bytes*/) {
            if (++index == arguments.size())
                throw fault("printf has fewer arguments than conversions");
            return arguments[index];
        });
        arguments.clear();
    }

    void print_message(const instruction& op, std::uint64_t format, unsigned lane,
                       std::function<std::uint64_t(std::size_t)> read_next) {
        const printf_arguments arguments{
            .read_next = std::move(read_next),
            .read_string = [&](std::uint64_t address) { return read_string(op, address, lane); }};
        std::print(stderr, "{}", format_printf(read_string(op, format, lane), arguments));
    }

    std::string read_string(const instruction& op, std::uint64_t address, unsigned lane) {
        std::string text;
        while (const std::uint64_t byte = read_memory(op, address++, 1, lane))
            text += static_cast<char>(byte);
        return text;
    }

    // A bounds-checked load of at most 8 bytes.
    std::uint64_t read_memory(const instruction& op, std::uint64_t address, std::size_t bytes,
                              unsigned lane) {
        if (!may_touch(op, address, bytes, lane)) refuse("out-of-bounds", op, address, lane);
        std::uint64_t bits = 0;
        std::memcpy(&bits, pointer_to(address), bytes);
        return bits;
    }

    void access(const instruction& op, warp_register* registers, lane_mask lanes) {
        const std::size_t count = op.operands.size() - 1;
        const std::size_t bytes = count * op.element_bytes;
        for_each_lane(lanes, [&](unsigned lane) {
            std::uint64_t address = registers[op.operands[count]][lane] + op.address_offset;
            if (op.is_shared) address &= 0xffffffff;
            if ((address & (bytes - 1)) != 0) refuse("misaligned", op, address, lane);
            if (!may_touch(op, address, bytes, lane)) refuse("out-of-bounds", op, address, lane);
            if (op.is_shared) address += address_of(shared_.data());
            for (std::size_t i = 0; i < count; ++i) {
                void* memory = pointer_to(address + i * op.element_bytes);
                std::uint64_t& value = registers[op.operands[i]][lane];
                if (op.element_bytes == 1) transfer<std::uint8_t>(op, memory, value);
                if (op.element_bytes == 2) transfer<std::uint16_t>(op, memory, value);
                if (op.element_bytes == 4) transfer<std::uint32_t>(op, memory, value);
                if (op.element_bytes == 8) transfer<std::uint64_t>(op, memory, value);
            }
        });
    }

    // An allocation, the thread's own stack, a shared variable, or for a load one of the kernel's
    // arguments.
    bool may_touch(const instruction& op, std::uint64_t address, std::size_t bytes, unsigned lane) {
        const auto holds = [&](address_range range) { return range.holds(address, bytes); };
        if (op.is_shared) return std::ranges::any_of(grid_.kernel_->shared, holds);
        if (holds({.start = address_of(&stacks_[lane]), .size = stack_used_}) ||
            std::ranges::any_of(allocations_, holds))
            return true;
        for (std::size_t i = 0; i < grid_.argument_places_.size(); ++i) {
            if (holds({.start = argument_address(i), .size = grid_.argument_places_[i].size}))
                return op.what != instruction::kind::store;
        }
        return holds(allocations_.emplace_back(device_memory::instance().nearest(address)));
    }

    [[noreturn]] void refuse(const char* problem, const instruction& op, std::uint64_t address,
                             unsigned lane) const {
        std::ostringstream message;
        message << problem << " access at " << pointer_to(address) << " by thread "
                << first_thread_ + lane << " of block " << block_ << ": " << op.text;
        throw fault(message.str());
    }

    // One set for each function, since none is recursive.
    warp_register* registers_of(const function& body) {
        const auto [entry, is_new] = registers_.try_emplace(&body, body.register_count);
        if (is_new) {
            for (const auto& [number, value] : body.constants) entry->second[number].fill(value);
        }
        return entry->second.data();
    }

    const launch& grid_;
    std::vector<char>& shared_;
    profile* counted_;
    lanes_by_instruction paused_;
    std::uint64_t block_ = 0;
    std::uint64_t first_thread_ = 0;
    std::map<const function*, std::vector<warp_register>> registers_;
    std::vector<stack> stacks_{warp_size};
    std::size_t stack_used_ = 0;
    std::vector<address_range> allocations_;  // those touched so far
    std::array<std::vector<std::uint64_t>, warp_size> pending_printf_arguments_;
};

launch::launch(const function& kernel, extent blocks, extent threads, void* const* arguments)
    : kernel_(&kernel), blocks_(blocks), threads_(threads) {
    const auto append = [&](const void* argument, std::size_t bytes) {
        argument_places_.push_back({.start = arguments_.size(), .size = bytes});
        arguments_.resize(arguments_.size() + (bytes + 15) / 16 * 16);
        std::memcpy(&arguments_[argument_places_.back().start], argument, bytes);
    };
    for (const auto& parameter : kernel.parameters) append(*arguments++, parameter.value);
    implicit_arguments implicit{.block_count = blocks, .group_size = {}, .remainder = {}};
    std::ranges::copy(threads, implicit.group_size.begin());
    append(&implicit, sizeof(implicit));
}

void launch::run() const {
    std::atomic<std::uint64_t> next_block{0};
    const auto work = [&, counts = counting != nullptr] {
        std::fesetenv(FE_DFL_ENV);  // a GPU has none of the host's traps or flushing to zero
        profile counted;
        const address_range last =
            kernel_->shared.empty() ? address_range{} : kernel_->shared.back();
        std::vector<char> shared(last.start + last.size);
        std::deque<warp> warps;  // a warp that has finished is used again
        for (std::uint64_t block = next_block++; block < volume(blocks_); block = next_block++) {
            std::ranges::fill(shared, '\xCD');
            std::size_t paused = 0;
            for (std::uint64_t first = 0; first < volume(threads_); first += warp_size) {
                if (paused == warps.size())
                    warps.emplace_back(*this, shared, counts ? &counted : nullptr);
                warps[paused].start(block, first);
                if (warps[paused].resume()) ++paused;
            }
            for (bool any_paused = paused > 0; std::exchange(any_paused, false);) {
                for (std::size_t i = 0; i < paused; ++i) any_paused |= warps[i].resume();
            }
        }
        return counted;
    };
    std::vector<std::future<profile>> workers(
        std::clamp<std::uint64_t>(std::thread::hardware_concurrency(), 1, volume(blocks_)));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) {
        const profile counted = worker.get();
        if (counting != nullptr) *counting += counted;
    }
}

profile profile_of(const std::function<void()>& work) {
    profile total;
    const std::unique_ptr<profile, void (*)(profile*)> stop(counting = &total,
                                                            [](profile*) { counting = nullptr; });
    work();
    return total;
}

}  // namespace interpreter

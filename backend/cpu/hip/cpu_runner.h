// Runs a grid on CPU threads. A launch returns when its kernel has finished. The threads of a block
// run one after another on one CPU thread, each as far as its next __syncthreads.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

struct dim3 {
    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) noexcept
        : x(width), y(height), z(depth) {}
    unsigned x, y, z;
};

inline thread_local dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace cpu_runner {

inline unsigned worker_count() { return std::max(std::thread::hardware_concurrency(), 1U); }

inline std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

inline dim3 position(std::uint64_t index, dim3 size) {
    return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
            static_cast<unsigned>(index / size.x / size.y)};
}

// Runs one block at a time. The first thread to reach a barrier keeps the caller's stack, and runs
// the later ones as fibers. So a kernel with no barrier pays for none.
class block_runner {
public:
    explicit block_runner(const std::function<void()>& kernel) : kernel_(kernel) {}

    void run() {
        current = this;
        for (next_thread_ = 0; next_thread_ < volume(blockDim);) {
            threadIdx = position(next_thread_++, blockDim);
            kernel_();
        }
        while (unfinished_ > 0) resume_fibers();
        started_ = 0;
    }

    static void synchronise() {
        const dim3 own = threadIdx;
        if (current->running_ != nullptr) {
            swapcontext(&current->running_->context, &current->scheduler_);
        } else {
            current->start_fibers();
            current->resume_fibers();
        }
        threadIdx = own;
    }

private:
    static constexpr std::size_t stack_bytes = 1 << 17;
    static inline thread_local block_runner* current = nullptr;

    struct fiber {
        ucontext_t context;
        std::unique_ptr<char[]> stack;
        dim3 thread;
        bool is_finished;
    };

    void start_fibers() {
        for (; next_thread_ < volume(blockDim); ++next_thread_, ++unfinished_) {
            if (started_ == fibers_.size())
                fibers_.emplace_back().stack.reset(new char[stack_bytes]);
            prepare(fibers_[started_++]);
        }
    }

    [[gnu::noinline]] void prepare(fiber& next) {
        getcontext(&next.context);
        next.context.uc_stack = {next.stack.get(), 0, stack_bytes};
        next.context.uc_link = &scheduler_;
        next.thread = position(next_thread_, blockDim);
        next.is_finished = false;
        makecontext(&next.context, run_fiber, 0);
    }

    static void run_fiber() {
        threadIdx = current->running_->thread;
        current->kernel_();
        current->running_->is_finished = true;
        --current->unfinished_;
    }

    void resume_fibers() {
        for (std::size_t i = 0; i < started_; ++i) {
            running_ = &fibers_[i];
            if (!running_->is_finished) swapcontext(&scheduler_, &running_->context);
        }
        running_ = nullptr;
    }

    const std::function<void()>& kernel_;
    std::uint64_t next_thread_ = 0;
    std::deque<fiber> fibers_;  // a context must not move
    std::size_t started_ = 0;
    std::size_t unfinished_ = 0;
    fiber* running_ = nullptr;
    ucontext_t scheduler_{};
};

// One copy serves all kernels, which keeps builds short.
[[gnu::noinline]] inline void launch(dim3 blocks, dim3 threads,
                                     const std::function<void()>& kernel) {
    std::atomic<std::uint64_t> next_block{0};
    const auto work = [&] {
        gridDim = blocks;
        blockDim = threads;
        block_runner runner(kernel);
        for (std::uint64_t block = next_block++; block < volume(blocks); block = next_block++) {
            blockIdx = position(block, blocks);
            runner.run();
        }
    };
    std::vector<std::thread> helpers;
    while (helpers.size() + 1 < std::min<std::uint64_t>(worker_count(), volume(blocks))) {
        helpers.emplace_back(work);
    }
    work();
    for (auto& helper : helpers) helper.join();
}

}  // namespace cpu_runner

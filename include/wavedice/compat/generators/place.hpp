// Host code: where a generator works, and its memory there.
#pragma once

#include "../../fill.hpp"

namespace wavedice::compat::generators {

#if defined(WAVEDICE_LAUNCHES_KERNELS)

inline bool has_device() {
    int count = 0;
    return WAVEDICE_RUNTIME(GetDeviceCount)(&count) == WAVEDICE_RUNTIME(Success) && count > 0;
}

// The vendors' libraries take a null stream for the legacy one, however their caller is compiled.
inline gpu gpu_of(void* stream) {
#if WAVEDICE_PER_THREAD_STREAM && (defined(cudaStreamLegacy) || defined(hipStreamLegacy))
    if (stream == nullptr) return {WAVEDICE_RUNTIME(StreamLegacy)};
#endif
    return {static_cast<WAVEDICE_RUNTIME(Stream_t)>(stream)};
}

inline void wait_for(void* stream) {
    detail::check_runtime(WAVEDICE_RUNTIME(StreamSynchronize)(gpu_of(stream).stream), "waiting");
}

#else

inline bool has_device() { return false; }
inline void wait_for(void* /*stream*/) {}

#endif

// An array in the host's memory or in the current device's. It throws std::bad_alloc.
template <class WordT>
class placed_array {
public:
    WordT* data() const { return words_.get(); }

    void allocate([[maybe_unused]] bool on_device, size_t count) {
#if defined(WAVEDICE_LAUNCHES_KERNELS)
        void* memory = nullptr;
        if (on_device)
            return adopt(WAVEDICE_RUNTIME(Malloc)(&memory, count * sizeof(WordT)), &memory);
#endif
        words_ = {static_cast<WordT*>(::operator new(count * sizeof(WordT), line)),
                  [](void* host) { ::operator delete(host, line); }};
    }

    void assign(bool on_device, const std::vector<WordT>& words) {
#if defined(WAVEDICE_LAUNCHES_KERNELS)
        void* memory = nullptr;
        if (on_device)
            return adopt(detail::upload(words.data(), words.size() * sizeof(WordT), &memory),
                         &memory);
#endif
        allocate(on_device, words.size());
        std::copy(words.begin(), words.end(), data());
    }

private:
    static constexpr std::align_val_t line{64};

#if defined(WAVEDICE_LAUNCHES_KERNELS)
    void adopt(WAVEDICE_RUNTIME(Error_t) result, void* const* memory) {
        if (result != WAVEDICE_RUNTIME(Success)) throw std::bad_alloc();
        words_ = {static_cast<WordT*>(*memory),
                  [](void* device) { detail::device_deleter()(device); }};
    }
#endif

    std::unique_ptr<WordT, void (*)(void*)> words_{nullptr, nullptr};
};

}  // namespace wavedice::compat::generators

// Seeded random scripts of calls, and what a library makes of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include <wavedice/distribution/narrow_float.hpp>

#include "library.hpp"

namespace host_api {

constexpr unsigned char guard_byte = 0xa5;
constexpr std::size_t guard_bytes = 64;

// What one call returned and wrote, with guard bytes on both sides of the values.
struct outcome {
    std::string call;
    int status = 0;
    const output_kind* kind = nullptr;
    std::size_t count = 0;
    std::vector<unsigned char> bytes = {};  // NOLINT(readability-redundant-member-init): for g++

    template <class T>
    T read(std::size_t k) const {
        T value;
        std::memcpy(&value, &bytes[guard_bytes + k * sizeof(T)], sizeof(T));
        return value;
    }
    double real(std::size_t k) const {
        if (kind->bytes == 2) return static_cast<float>(read<wavedice::half>(k));
        return kind->bytes == 4 ? double{read<float>(k)} : read<double>(k);
    }
    bool is_normal() const {
        return status == 0 && kind != nullptr &&
               (kind->values == law::normal || kind->values == law::log_normal);
    }
};

// The array starts `shift` values after an aligned address. through(buffer, work) runs work on the
// buffer, or on a copy of it in other memory.
template <class Through>
outcome generate_through(Through through, generator& from, const output_kind& kind, std::size_t n,
                         std::size_t shift, double rate) {
    const std::size_t front = shift * kind.bytes;
    outcome made{
        std::string(kind.name) + " of " + std::to_string(n) + " at " + std::to_string(shift), 0,
        &kind, n, std::vector<unsigned char>(front + n * kind.bytes + 2 * guard_bytes, guard_byte)};
    through(made.bytes, [&](unsigned char* buffer) {
        made.status = from.generate(kind, buffer + guard_bytes + front, n, rate);
    });
    made.bytes.erase(made.bytes.begin(), made.bytes.begin() + static_cast<std::ptrdiff_t>(front));
    return made;
}

inline outcome generate(generator& from, const output_kind& kind, std::size_t n,
                        std::size_t shift = 0, double rate = 30) {
    return generate_through([](auto& buffer, auto work) { work(buffer.data()); }, from, kind, n,
                            shift, rate);
}

// The scrambles and the four-word Threefrys have our own values.
inline bool has_vendors_values(generator_type type) {
    return std::strstr(type.name, "scrambled") == nullptr &&
           std::strstr(type.name, "fry4") == nullptr;
}

// So do Poisson counts, and normals by inversion, where the vendors are inexact.
inline bool is_comparable(generator_type type, const outcome& made) {
    if (made.kind == nullptr || made.status != 0) return true;
    if (!has_vendors_values(type) || made.kind->values == law::poisson) return false;
    return !made.is_normal() || !(type.is_sobol() || (type.number == 408 && made.kind->bytes == 8));
}

class script {
public:
    script(const library& functions, generator_type type, unsigned seed)
        : type_(type),
          generator_(functions, type),
          random_(seed * 1000 + static_cast<unsigned>(type.number)) {}

    std::vector<outcome> run() {
        std::vector<outcome> outcomes;
        outcomes.reserve(calls);
        for (int i = 0; i < calls; ++i)
            outcomes.push_back(i < 2 || below(10) == 0 ? change_setting() : draw());
        return outcomes;
    }

private:
    static constexpr int calls = 50;

    std::uint64_t below(std::uint64_t end) { return random_() % end; }
    template <class T>
    T one_of(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

    outcome change_setting() {
        const std::uint64_t any = random_();
        switch (below(6)) {
            case 0:
                return {"seed", generator_.set_seed(one_of<std::uint64_t>({0, 1, any, any}))};
            case 1:
                return {"offset", generator_.set_offset(offset(any))};
            case 2:
                return {"ordering",
                        generator_.set_ordering(one_of({100, 101, 103, 103, 104, 201}))};
            case 3:
                return {"seeds", generator_.generate_seeds()};
            default:
                if (type_.number == 406)
                    return {"seed words", generator_.set_seed_words(any, random_())};
                if (!type_.is_sobol()) return {"offset", generator_.set_offset(offset(any))};
                const unsigned count = one_of({0U, 1U, 2U, 7U, 300U, 20000U, 20001U});
                const int status = generator_.set_dimensions(count);
                if (status == 0) dimensions_ = count;
                return {"dimensions", status};
        }
    }

    // rocRAND cuts Sobol64's offset to 32 bits, and LFSR113's to 49.
    std::uint64_t offset(std::uint64_t any) {
        return any >> one_of({62, 50, 44, 33,
                              type_.is_sobol()      ? 33
                              : type_.number == 406 ? 16
                                                    : 1});
    }

    outcome draw() {
        const output_kind& kind = kinds[below(static_cast<unsigned>(type_.kind_count()))];
        std::size_t n =
            below(one_of<std::size_t>({6, 40, 3000, 3000, 3 * type_.round / 2, 3 * type_.round}));
        if (below(20) != 0) n = (n + dimensions_ - 1) / dimensions_ * dimensions_;
        const bool is_normal = kind.values == law::normal || kind.values == law::log_normal;
        // cuRAND's recurrences refuse an odd number of normals, and fault unless pairs are aligned.
        const bool needs_pairs = is_normal && (type_.number == 101 || type_.number == 121);
        if (needs_pairs) n += n % 2;
        // At other addresses, rocRAND's counter-based generators repeat or skip values.
        const bool may_shift =
            type_.api == vendor::curand || type_.round > 4096 || type_.is_sobol();
        const std::size_t shift =
            may_shift && !needs_pairs ? one_of<std::size_t>({0, 0, 1, 2, 3}) : 0;
        const double rate = one_of({-1.0, 0.5, 40.0, 2000.0, 5000.0});
        if (kind.values == law::poisson && type_.is_sobol()) n = dimensions_;
        return generate(generator_, kind, n, shift, rate);
    }

    generator_type type_;
    generator generator_;
    std::mt19937_64 random_;
    unsigned dimensions_ = 1;
};

// A script in a few bytes: a hash of what must be identical, and for the normals of each width a
// sum with pseudo-random signs, divided by the root of their number.
struct digest {
    std::uint64_t hash = 0xcbf29ce484222325;
    double normals[3] = {};
};

inline digest digest_of(generator_type type, const std::vector<outcome>& outcomes) {
    digest all;
    double counts[3] = {1, 1, 1};
    std::minstd_rand signs(1);
    const auto mix = [&](unsigned value) {
        all.hash = (all.hash ^ value) * 0x100000001b3;
    };  // FNV-1a
    for (const outcome& made : outcomes) {
        mix(static_cast<unsigned>(made.status));
        if (!is_comparable(type, made)) continue;
        if (made.is_normal()) {
            const unsigned width = made.kind->bytes / 4;
            for (std::size_t k = 0; k < made.count; ++k)
                all.normals[width] += (signs() & 64) != 0 ? made.real(k) : -made.real(k);
            counts[width] += static_cast<double>(made.count);
        } else {
            for (const unsigned char byte : made.bytes) mix(byte);
        }
    }
    for (int i = 0; i < 3; ++i) all.normals[i] /= std::sqrt(counts[i]);
    return all;
}

}  // namespace host_api

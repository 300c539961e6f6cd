// The output format of the GPU timing programs: one JSON object on a line for each measurement.
// tools/gpu_bundle/run collects the lines, and tools/gpu_report.py makes tables of them.
#pragma once

#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace bench {

// Control characters become spaces.
inline std::string quote_json(const std::string& text) {
    std::string quoted = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\') quoted += '\\';
        quoted += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
    }
    return quoted + '"';
}

// Flushes stdout, so that a later timeout or crash does not lose the record.
inline void emit_record(const std::string& table, const std::string& row, const std::string& column,
                        double value, const std::string& unit) {
    if (!std::isfinite(value))
        throw std::runtime_error("value is not finite in " + table + ", " + row + ", " + column);
    std::printf("{\"table\": %s, \"row\": %s, \"column\": %s, \"value\": %.5g, \"unit\": %s}\n",
                quote_json(table).c_str(), quote_json(row).c_str(), quote_json(column).c_str(),
                value, quote_json(unit).c_str());
    std::fflush(stdout);
}

}  // namespace bench

// The sunfit program; docs/command-line.md is its manual.
#include "apps/bake.h"
#include "apps/json.h"
#include "apps/program.h"
#include "apps/progress.h"
#include "apps/session.h"
#include "bench/bench.h"
#include "bench/tables.h"

namespace sunfit::apps {
namespace {

void renderViews(Session& session) {
    const ProgressBar bar("Rendering");
    double viewsDone = 0;
    for (const scene::View& view : session.views()) {
        const renderer::Frame frame = session.renderer().render(view, session.options().settings);
        session.writePicture(view, frame.channels, frame.pixels);
        session.addStatistics(view, frame.statistics);
        bar.show(++viewsDone / static_cast<double>(session.views().size()));
    }
}

bench::Bench benchFor(Session& session) {
    return {session.headless(), session.renderer(), session.views(), session.options().settings,
            session.options().bench};
}

void compareViews(Session& session) {
    bench::Bench bench = benchFor(session);
    const bench::Technique technique = session.options().technique;
    if (technique != bench::Technique::Sunfit) session.report(bench.describeBaseline(technique));
    std::vector<bench::Row> rows;
    for (const scene::View& view : session.views()) {
        const bench::Comparison comparison = bench.compare(view, technique);
        rows.push_back({.view = view.name, .technique = technique, .score = comparison.score()});
        if (session.options().output) session.writePicture(view, 3, comparison.picture());
        session.addStatistics(view, comparison.frame.statistics);
    }
    session.report(bench::qualityTable(rows));
    session.writeJson(compareJson(session.headless().name(), rows));
}

void benchViews(Session& session) {
    const Options& options = session.options();
    bench::Bench bench = benchFor(session);
    auto time = &bench::Bench::time;
    auto table = bench::timingTable;
    if (options.findThreshold) {
        time = &bench::Bench::timeThresholds;
        table = bench::thresholdTable;
    } else if (options.timeLayouts) {
        time = &bench::Bench::timeLayouts;
        table = bench::layoutTable;
    } else if (options.bench.withBaseline) {
        session.report(bench.describeBaseline(bench::Technique::Classic));
    }
    std::vector<bench::Row> rows;
    for (const scene::View& view : session.views()) {
        const std::vector<bench::Row> timed = (bench.*time)(view);
        rows.insert(rows.end(), timed.begin(), timed.end());
        session.addStatistics(view, timed.front().median);
        if (options.output) {
            const renderer::Frame frame = session.renderer().render(view, options.settings);
            session.writePicture(view, frame.channels, frame.pixels);
        }
    }
    session.report(table(rows));
    session.writeJson(benchJson(session.headless().name(), rows));
}

void runSession(const Options& options, void (*command)(Session&)) {
    Session session(options);
    command(session);
    session.finish();
}

void run(const Options& options, char* const* arguments) {
    switch (options.command) {
        case Command::Render:
            return runSession(options, renderViews);
        case Command::Compare:
            return runSession(options, compareViews);
        case Command::Bench:
            return runSession(options, benchViews);
        case Command::Bake:
            return runSession(options, bakeMesh);
        case Command::View:
            becomeViewer(arguments);
    }
}

}  // namespace
}  // namespace sunfit::apps

int main(int argumentCount, char** arguments) {
    using namespace sunfit::apps;
    return runProgram(argumentCount, arguments, [&](const Options& options) { run(options, arguments); });
}

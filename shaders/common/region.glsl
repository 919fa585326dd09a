// Sums up an 8 x 8 group's summaries: (least nearness, greatest nearness, weight, weight * slice scale).
#ifndef REGION_GLSL
#define REGION_GLSL

const vec4 kEmptySummary = vec4(2.0, 0.0, 0.0, 0.0);

vec4 merged(vec4 a, vec4 b) { return vec4(min(a.x, b.x), max(a.y, b.y), a.zw + b.zw); }

// A macro, since atomics cannot work on a parameter.
#define RAISE_NEARNESS(state, summary)                           \
    if (summary.y > 0.0) {                                       \
        atomicMax(state.extremes.nearness.x, keyOf(-summary.x)); \
        atomicMax(state.extremes.nearness.y, keyOf(summary.y));  \
    }

#if !defined(MERGE_ONLY) && !defined(SUNFIT_WEBGL2)
shared vec4 summaries[64];

// The result is in the group's first thread.
vec4 summaryOfGroup(vec4 summary) {
    uint thread = gl_LocalInvocationIndex;
#ifdef SUBGROUPS
    summary = vec4(subgroupMin(summary.x), subgroupMax(summary.y), subgroupAdd(summary.zw));
    if (subgroupElect()) summaries[gl_SubgroupID] = summary;
    uint parts = gl_NumSubgroups;
#else
    summaries[thread] = summary;
    barrier();
    if (thread < 8u) {
        for (uint row = 1u; row < 8u; ++row) summary = merged(summary, summaries[row * 8u + thread]);
        summaries[thread] = summary;
    }
    uint parts = 8u;
#endif
    barrier();
    summary = kEmptySummary;
    for (uint part = 0u; thread == 0u && part < parts; ++part) summary = merged(summary, summaries[part]);
    return summary;
}
#endif

#endif

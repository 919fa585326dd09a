// Lets a group of 64 threads fill a list together, when one of them may have a thousand entries and the rest none.
#ifndef SHARES_GLSL
#define SHARES_GLSL

const uint kClaimBits = 7u;

// Entries claimed so far in the high bits, and claims in the low ones. Starts at zero.
shared uint claimed;
shared uint firstEntryOfClaim[64];

// Returns the claim's number and its first entry.
uvec2 claim(uint entries) {
    uint before = atomicAdd(claimed, entries << kClaimBits | 1u);
    uvec2 share = uvec2(before & ((1u << kClaimBits) - 1u), before >> kClaimBits);
    firstEntryOfClaim[share.x] = share.y;
    return share;
}

// The rest need a barrier after the claims.
uint claimCount() { return claimed & ((1u << kClaimBits) - 1u); }
uint claimedEntries() { return claimed >> kClaimBits; }

uint claimOfEntry(uint entry) {
    uint count = claimCount();
    uint found = 0u;
    for (uint stride = 32u; stride > 0u; stride /= 2u) {
        if (found + stride < count && firstEntryOfClaim[found + stride] <= entry) found += stride;
    }
    return found;
}

#endif

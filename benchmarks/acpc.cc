// The workload of hands.py, as a C loop over the ACPC's engine.
#include "game.h"

using namespace project_acpc_server;

// Plays the hands, adds what each seat won to `net`, and returns the number of actions.
extern "C" int64_t play(int64_t hands, double fold_below, double raise_above, double *net) {
    const Game game = {
        .stack = {200, 200, 200, 200, 200, 200},
        .blind = {1, 2},
        .bettingType = noLimitBetting,
        .numPlayers = 6,
        .numRounds = 4,
        .firstPlayer = {2, 0, 0, 0},
        .maxRaises = {255, 255, 255, 255},
        .numSuits = 4,
        .numRanks = 13,
        .numHoleCards = 2,
        .numBoardCards = {0, 3, 1, 1},
    };
    rng_state_t rng;
    init_genrand(&rng, 1);
    State state;
    int64_t actions = 0;
    for (int64_t hand = 0; hand < hands; hand++) {
        initState(&game, hand, &state);
        dealCards(&game, &rng, &state);
        for (; !stateFinished(&state); actions++) {
            const double roll = genrand_real2(&rng);
            Action action = {a_call, 0};
            int32_t least, most;
            if (roll < fold_below && state.spent[currentPlayer(&game, &state)] < state.maxSpent)
                action = {a_fold, 0};
            else if (roll > raise_above && raiseIsValid(&game, &state, &least, &most))
                action = {a_raise, least};
            doAction(&game, &action, &state);
        }
        for (int seat = 0; seat < game.numPlayers; seat++)
            net[seat] += valueOfState(&game, &state, seat);
    }
    return actions;
}

"""The stand-in's launcher, with a timer on the bot's event loop that prints when it is late."""

import asyncio
import sys
import time

from tests.support.stand_in.launch import launch

TICK = 0.01


class Watched(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self):
        loop = super().new_event_loop()

        def tick(due):
            if (late := time.monotonic() - due) > TICK:
                print(f"stall {late:.3f}", flush=True)
            loop.call_later(TICK, tick, time.monotonic() + TICK)

        loop.call_soon(tick, time.monotonic())
        return loop


if __name__ == "__main__":
    asyncio.set_event_loop_policy(Watched())
    launch(*sys.argv[1:])

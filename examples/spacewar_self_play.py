"""Trains a Spacewar policy against itself (PPO, in plain NumPy), and saves it as a bot.

python examples/spacewar_self_play.py trained.py
potshot spacewar --players human,trained.py:Trained
"""

import numpy as np

from potshot.games.spacewar import observe

ACTIONS = 12  # the buttons from 0 to 11: all but both turns at once
WEIGHTS = []  # the saved bot is this file down to "Training", with these filled in


def features(rows):
    """Standard observations as the pilot would see them. A point is a complex number, with the nose along 1."""

    def points(columns):
        return np.ascontiguousarray(columns).view(np.complex64)[..., 0]

    def relative(bodies):
        offset = bodies[..., :2] - me[:, None, 3:5]
        place = points(offset - 2 * np.rint(offset / 2)) * turn[:, None]
        velocity = points(bodies[..., 2:4] - me[:, None, 5:7]) * turn[:, None]
        return place, velocity

    me, rival, things = rows[:, 18:31], rows[:, 31:44], rows[:, 44:124].reshape(len(rows), -1, 5)
    turn = points(me[:, 7:9]).conj()
    sun, speed = -points(me[:, 3:5]) * turn, points(me[:, 5:7]) * turn * 8
    seen = [sun, sun / (abs(sun) ** 2 + 0.02) / 3, speed, speed * sun.conj()]

    place, velocity = (part[:, 0] for part in relative(rival[:, None, 3:7]))
    aim = place + velocity * abs(place) * 32 / 7  # a torpedo adds 7 units a tick
    aim /= abs(aim) + 1e-6
    of_rival = [place, velocity * 8, aim, np.tanh(6 * aim.imag) * (aim.real > 0) + 1j * abs(place)]
    of_rival += [points(rival[:, 7:9]) * turn, points(rival[:, 3:5]) * turn]
    seen += [part * rival[:, 0] for part in of_rival]

    place, velocity = relative(things[..., 1:])
    time = np.clip(-(place * velocity.conj()).real / (abs(velocity) ** 2 + 1e-6), 0, 6)  # until each is nearest
    miss = place + velocity * time
    danger = (things[..., 0] > 0) * (time > 0) / (1 + (12 * abs(miss) + time / 3) ** 2)
    worst = np.arange(len(rows)), danger.argmax(1)
    seen += [danger[worst] * part for part in (4 * place[worst], 8 * velocity[worst], 20 * miss[worst], 2)]
    return np.hstack([np.stack(seen, 1).view(np.float32), 2 * rows[:, 3:5], rival[:, [0, 11]]]).clip(-4, 4)


def layers(weights, inputs):
    """Each layer's output. The last has a score for each action, and then the value of the position."""
    outputs = [inputs]
    for matrix in weights:
        total = outputs[-1] @ matrix[:-1] + matrix[-1]
        outputs.append(total if matrix is weights[-1] else np.maximum(total, 0))
    return outputs


def choose(scores, dice):
    weights = np.exp(scores - scores.max(1, keepdims=True)).cumsum(1)
    return (weights < dice.random((len(scores), 1)) * weights[:, -1:]).sum(1)


class Trained:
    def __init__(self, seat, seed):
        self.weights = [np.array(matrix, np.float32) for matrix in WEIGHTS]
        self.dice = np.random.default_rng(seed)

    def act(self, view):
        inputs = features(np.array([observe(view)], np.float32))
        return int(choose(layers(self.weights, inputs)[-1][:, :ACTIONS], self.dice)[0])


# Training

DUELS, STEPS, TICKS = 512, 32, 4  # each update plays so many duels for so many steps, of so many ticks each
DISCOUNT, TRACE, CLIP, ENTROPY, RATE, BATCH = 0.985, 0.9, 0.2, 0.01, 2e-3, 2048


def log_chances(outputs):
    scores = outputs[:, :ACTIONS] - outputs[:, :ACTIONS].max(1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(1, keepdims=True))


def play(env, rows, weights, dice):
    """Both seats of every duel follow the policy. Returns the last observations, and the steps to learn from."""
    steps, inputs = [], features(rows)
    outputs = layers(weights, inputs)[-1]
    for _ in range(STEPS):
        actions, flying = choose(outputs[:, :ACTIONS], dice), rows[:, 18]
        goes_on, reward = flying.copy(), np.zeros(len(rows), np.float32)
        for _ in range(TICKS):  # deaths are paid at once: the environment's own reward comes 128 ticks later
            before, (rows, _, terminated, truncated, _) = rows, env.step(actions)
            reward += goes_on * (0.5 * (before[:, 31] > rows[:, 31]) - (1 - rows[:, 18]))
            goes_on *= rows[:, 18] * ~(terminated | truncated)
        step = inputs, actions, log_chances(outputs)[np.arange(len(rows)), actions], outputs[:, -1], flying
        outputs = layers(weights, inputs := features(rows))[-1]
        steps.append((*step, goes_on, reward + DISCOUNT * goes_on * outputs[:, -1] - step[3]))
    inputs, actions, old, values, flying, goes_on, advantages = map(np.array, zip(*steps, strict=True))
    for step in reversed(range(STEPS - 1)):
        advantages[step] += DISCOUNT * TRACE * goes_on[step] * advantages[step + 1]
    return rows, [part[flying > 0] for part in (inputs, actions, old, advantages, values + advantages)]


def gradients(weights, inputs, actions, old, advantages, returns):
    """Of PPO's clipped objective, with a bonus for entropy, less the error of the value."""
    *outputs, last = layers(weights, inputs)
    logs, taken = log_chances(last), np.eye(ACTIONS, dtype=np.float32)[actions]
    chances, ratio = np.exp(logs), np.exp((logs * taken).sum(1) - old)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    push = advantages * ratio * ((ratio - 1) * np.sign(advantages) < CLIP)
    spread = chances * ((chances * logs).sum(1, keepdims=True) - logs)
    slope = np.column_stack([push[:, None] * (taken - chances) + ENTROPY * spread, 2 * (returns - last[:, -1])])
    found = []
    for matrix, output in zip(weights[::-1], outputs[::-1], strict=True):
        found.insert(0, np.vstack([output.T @ slope, slope.sum(0)]))
        slope = (slope @ matrix[:-1].T) * (output > 0)
    return found


def train(updates, seed=1):
    from potshot.envs import spacewar_v0

    env, dice = spacewar_v0.vector_env(duels=DUELS), np.random.default_rng(seed)
    rows, _ = env.reset(seed=seed)
    shapes = {(features(rows).shape[1] + 1, 96): 0.2, (97, 64): 0.12, (65, ACTIONS + 1): 0.01}
    weights = [dice.normal(0, scale, shape).astype(np.float32) for shape, scale in shapes.items()]
    means, squares = [0 * matrix for matrix in weights], [0 * matrix + 1 for matrix in weights]
    for update in range(updates):
        rows, steps = play(env, rows, weights, dice)
        for _ in range(2):
            for batch in np.array_split(dice.permutation(len(steps[0])), 1 + len(steps[0]) // BATCH):
                found = gradients(weights, *(part[batch] for part in steps))
                for matrix, mean, square, gradient in zip(weights, means, squares, found, strict=True):  # Adam
                    mean += 0.1 * (gradient - mean)
                    square += 0.01 * (gradient**2 - square)
                    matrix += RATE * (1 - update / updates) * mean / (np.sqrt(square) + 1e-3)
        if update % 20 == 0:
            print(f"Update {update} of {updates}: duels in play are {rows[:, 2].mean() * 300:.0f} s old", flush=True)
    return weights


if __name__ == "__main__":
    import argparse
    from pathlib import Path

    parser = argparse.ArgumentParser(description="Trains a Spacewar bot by self-play.")
    parser.add_argument("bot", type=Path, help="a new file for the bot")
    parser.add_argument("--updates", type=int, default=500)
    arguments = parser.parse_args()
    if arguments.bot.exists() or not arguments.bot.parent.is_dir():
        parser.error(f"{arguments.bot} must be a new file, in a folder that exists")
    policy = Path(__file__).read_text(encoding="utf-8").partition("# Training")[0]
    learnt = [matrix.tolist() for matrix in train(arguments.updates)]
    arguments.bot.write_text(f"{policy}WEIGHTS += {learnt}\n", encoding="utf-8")

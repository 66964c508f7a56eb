from agon import Controller

Controller().run(lambda env: int(env.rewards().argmax()))

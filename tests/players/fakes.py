"""Stand-ins for a journal and a model."""

from askway.models import ReplyError


class Notes(list):
    def note(self, title, text="", images=()):
        self.append((title, text, images))

    def of(self, title):
        return [text for each, text, _ in self if each == title]


class Scripted:
    """Answers each kind of prompt from a list, whose last reply then serves for ever. None is no valid reply."""

    name = "scripted"

    def __init__(self, **replies):
        self.replies, self.prompts = replies, []

    def ask(self, prompt, reply, *, max_tokens=400):
        self.prompts.append(prompt)
        left = self.replies[prompt.purpose]
        if (said := left.pop(0) if len(left) > 1 else left[0]) is None:
            raise ReplyError("no valid reply")
        return reply.model_validate(said)

    def asked(self, purpose):
        return [each for each in self.prompts if each.purpose == purpose]

"""Contact sheets, and what is asked of a vision-language model."""

import numpy as np
import pytest
from pydantic import ValidationError

from askway.core import InputError
from askway.perception import Description, contact_sheet, describe


def _plain(value, size=(20, 30)):
    return np.full((*size, 3), value, np.uint8)


class Recorder:
    name = "recorder"

    def ask(self, prompt, reply, *, max_tokens=400):
        self.prompt = prompt
        return reply(room="hall", objects=["rug"], sentence="A hall.")


def test_a_sheet_has_the_images_in_rows_at_the_size_of_the_first():
    sheet = contact_sheet([_plain(50), _plain(100, (7, 9)), _plain(150)])
    assert sheet.shape == (44, 64, 3)
    assert sheet[[10, 10, 35, 35], [15, 50, 15, 50], 0].tolist() == [50, 100, 150, 0]
    assert contact_sheet([_plain(50)] * 3, 9).shape == (20, 98, 3)


def test_a_caption_is_above_its_image_and_stays_off_the_next():
    sheet = contact_sheet([_plain(50), _plain(50)], 2, ["a very long\ncaption", ""])
    assert sheet[:14, :30].max() > 200 and sheet[:14, 30:].max() == 0 and (sheet[14:, :30] == 50).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "at least one image"),
        (([_plain(0)], 0), "at least one column"),
        (([_plain(0)], 1, ["a", "b"]), "a caption for each"),
        (([_plain(0).astype(float)],), "uint8 array"),
        ((_plain(0),), "uint8 array"),
        (([None],), "not NoneType"),
    ],
)
def test_a_wrong_sheet_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        contact_sheet(*arguments)


def test_one_view_goes_as_it_is_and_a_ring_as_one_sheet():
    model = Recorder()
    assert describe(model, [_plain(9)]).room == "hall"
    assert np.array_equal(*model.prompt.images, _plain(9)) and "looking for" not in model.prompt.text
    describe(model, [_plain(9)] * 4, focus="the {{ red }} sofa")
    assert [image.shape for image in model.prompt.images] == [(44, 64, 3)]
    assert "4 pictures" in model.prompt.text and "the {{ red }} sofa" in model.prompt.text


@pytest.mark.parametrize("more", [{"objects": ["rug"] * 7}, {"objects": ["rug" * 20]}, {"sentence": "and " * 99}])
def test_a_description_cannot_run_on(more):
    with pytest.raises(ValidationError):
        Description(**{"room": "hall", "objects": [], "sentence": ""} | more)

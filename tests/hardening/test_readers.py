import pytest
from hardening.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_each_fuzzing_target_accepts_its_first_example(name):
    read, examples = READERS[name]
    read(examples()[0])

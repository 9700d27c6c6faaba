import numpy as np
from scipy import ndimage

from lab.ml.deskew import deskew, ink_line


def test_deskew_is_the_affine_map_given_by_the_moments() -> None:
    image = np.random.RandomState(0).rand(12, 16) * np.tri(12, 16, 2)
    places = np.indices(image.shape).reshape(2, -1)
    moments = np.cov(places, aweights=image.ravel())
    row, column = ndimage.center_of_mass(image)
    slant = moments[0, 1] / moments[0, 0]
    np.testing.assert_allclose(np.ravel(ink_line(image[None])), [row, column, slant])
    level = ndimage.shift(image, (5.5 - row, 0), order=1, mode="grid-constant")
    offset = (0, column - 7.5 - 5.5 * slant)
    shear = [[1, 0], [slant, 1]]
    expected = ndimage.affine_transform(level, shear, offset, order=1, mode="grid-constant")
    np.testing.assert_allclose(deskew(image[None])[0], expected, atol=1e-9)


def test_a_diagonal_stands_upright_and_a_blank_stays_blank() -> None:
    upright, blank = deskew(np.array([np.eye(5), np.zeros((5, 5))]))
    np.testing.assert_allclose(upright, np.tile([0, 0, 1, 0, 0], (5, 1)), atol=1e-9)
    assert not blank.any()

import torch
from torch import nn

from sklnc.nets._layers import PooledConv, Upsampling


def assert_same_values_and_gradients(layer, found, expected):
    torch.testing.assert_close(found, expected)
    gradients = [
        torch.autograd.grad((out**2).sum(), list(layer.parameters())) for out in (found, expected)
    ]
    torch.testing.assert_close(*gradients)


def test_pooled_conv_is_a_convolution_then_max_pooling():
    torch.manual_seed(0)
    layer, pairs = PooledConv(3, 4).double(), torch.rand(5, 1, 2, 18).double()
    expected = nn.MaxPool2d((1, 4), ceil_mode=True)(nn.Conv2d.forward(layer, pairs))
    assert_same_values_and_gradients(layer, layer(pairs), expected)


def test_upsampling_is_a_transposed_convolution():
    torch.manual_seed(0)
    layer, codes = Upsampling(3, 2, 2, 4).double(), torch.rand(5, 3, 1, 6).double()
    assert_same_values_and_gradients(layer, layer(codes), nn.ConvTranspose2d.forward(layer, codes))

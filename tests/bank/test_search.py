import json

import pytest

from bnquiz.language import Problem
from bnquiz.tui.home.menu import Home

FIRST = {
    "BN和LN的区别": "bn-versus-ln",
    "batchnorm vs layernorm": "bn-versus-ln",
    "Transformer为什么用LN": "why-transformers-use-ln",
    "BN的缺点": "bn-weaknesses",
    "BN的作用": "bn-benefits",
    "训练和测试的区别": "training-against-inference",
    "手撕BN": "write-batchnorm",
    "手撕 LayerNorm": "write-layernorm",
    "超分为什么去掉BN": "why-sr-drops-bn",
    "内部协变量偏移": "internal-covariate-shift",
    "怎么冻结BN": "how-to-freeze",
    "卷积和BN融合": "fold-bn-into-conv",
    "ＲＭＳＮｏｒｍ": "rms-norm-explained",
    "running-mean-one-step": "running-mean-one-step",
    "downsides of batchnorm": "bn-weaknesses",
    "why does batch norm help": "bn-benefits",
    "higher learning rate": "larger-learning-rate",
    "训练和推理有什么不一样": "training-against-inference",
    "BN和dropout能一起用吗": "batch-noise-or-dropout",
    "防止过拟合": "bn-regularises",  # no question has the first word
    "validation accuracy much worse than training": "good-in-training-bad-in-eval",
    "eval mode accuracy drops": "good-in-training-bad-in-eval",
    "YOLO": "bn-benefits",  # only in the lesson
    "vLLM": "norms-in-language-models",
}
ORDINARY = """滑动平均 批量归一化 梯度消失 手撕 动量 移动平均 层归一化 可学习参数
过拟合 学习率 多卡训练 混合精度
小批量 反向传播推导 激活函数之前还是之后 白化 权重衰减 显存
大模型 风格迁移 微调 无偏估计 全连接层的BN 梯度累加 均值方差
推理阶段 批大小怎么选 残差网络 报错 泛化 量化 剪枝 对比学习 通道 参数量 偏置""".split()  # noqa: SIM905


@pytest.mark.parametrize(("query", "id"), FIRST.items())
def test_the_best_comes_first(bank, query, id):
    assert any(question.id.startswith(id) for question in bank.search(query)[:2])


def test_ordinary_words_find_something(bank):
    assert [query for query in ORDINARY if not bank.search(query)] == []


@pytest.mark.parametrize("query", ["动量", "moving average", "滑动平均"])
def test_a_topic_is_found_whole(bank, query):
    assert {q.id for q in bank.search(topic="momentum")} <= {q.id for q in bank.search(query)}


@pytest.mark.parametrize("query", ["zebra", "斑马", "BN zebra okapi", "[(*"])
def test_nonsense_finds_nothing(bank, query):
    assert bank.search(query) == []


@pytest.mark.parametrize(
    ("slip", "meant"),
    [("momentun", "momentum"), ("runing mean", "running mean"), ("layernrom区别", "layernorm区别")],
)
def test_a_slip_of_the_finger_is_passed_over(bank, slip, meant):
    assert bank.search(slip) == bank.search(meant) != []


def test_a_hyphen_is_a_space(bank):
    found = bank.search("mixed-precision")
    assert found == bank.search("mixed precision") and bank.get("dtypes-under-autocast") in found


def test_a_long_query_is_refused(bank):
    with pytest.raises(Problem, match="at most"):
        bank.search("a " * 999)


def test_a_topic_is_named_by_its_title_in_either_language(bank, cli):
    for id, topic in bank.topics.items():
        assert {bank.topic_id(name) for name in (topic.title.en.upper(), topic.title.zh)} == {id}
    assert {
        row["topic"] for row in json.loads(cli("list", "--topic", "动量", "--json").stdout)
    } == {"momentum"}


async def test_the_app_searches_too(drive):
    async with drive(Home) as ui:
        await ui.press("/", *"BN和LN的区别", "enter")
        await ui.until(lambda: ui.app.screen.query("Words"))
        assert ui.app.screen.variant.question.id == "bn-versus-ln"

def pytest_addoption(parser):
    parser.addoption("--rule", help="run only the tests that claim this rule")
    parser.addoption("--rewrite-golden", action="store_true", help="accept changed playthroughs")


def pytest_collection_modifyitems(config, items):
    if wanted := config.getoption("--rule"):
        items[:] = [
            item
            for item in items
            if any(wanted in mark.args for mark in item.iter_markers("rules"))
        ]

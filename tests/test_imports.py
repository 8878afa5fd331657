from graphlib import TopologicalSorter

import grimp


def test_no_file_imports_itself_by_any_way_round():
    """Late and typing-only imports count. A failure names the circle."""
    graph = grimp.build_graph("roguesweeper", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("roguesweeper.ui.routes") < order.index("roguesweeper.ui.app")

from importlib.resources import files

import networkx as nx
import pyoxigraph
import pytest

from reasoner import Reasoner, ReasonerError

PREFIXES = """@prefix : <http://example.org/a/> . @prefix b: <http://example.org/b#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
FLEET = f"""{PREFIXES}
:v1 a :TugBoat ; rdfs:label "Schlepper"@de, "Bulldog"@en ; :captain :Ilse_Varga ; :tonnage 310.5 ;
    :launch "1998-04-02"^^xsd:date ; :berth "007" ; :insured false ; :engine [ :maker "Volda" ] .
:TugBoat rdfs:subClassOf :Vessel .
"""


def graphml(body, keys="", direction="directed"):
    return (
        f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{keys}\n'
        f'<graph edgedefault="{direction}">{body}</graph></graphml>'
    )


@pytest.mark.parametrize("extension", ["ttl", "trig", "nt", "nq", "rdf", "jsonld", "json"])
def test_each_syntax_of_rdf_gives_named_and_typed_facts(load, answer, extension):
    syntax = pyoxigraph.RdfFormat.from_extension("jsonld" if extension == "json" else extension)
    quads = pyoxigraph.parse(FLEET, pyoxigraph.RdfFormat.TURTLE)
    load(f"fleet.{extension}", pyoxigraph.serialize(quads, format=syntax))
    assert answer("Who is the captain of Bulldog?") == ["Ilse Varga"]
    assert answer("Which vessels have a tonnage over 310?") == ["Bulldog"]
    assert answer("Is the launch of Schlepper before 1999?") == ["yes"]
    assert answer("What is the berth of Bulldog?") == ["007"]
    assert answer("Is Bulldog insured?") == ["no"]
    assert answer("What is the maker of the engine of Bulldog?") == ["Volda"]


def test_iris_keep_namesakes_apart(load, answer):
    load("a.ttl", PREFIXES + ":Paris :size 1 . b:Paris :size 2 . :Seine :town :Paris .")
    assert answer("What is the size of Paris?") == "ambiguous"
    assert answer("What is the size of the town of Seine?") == ["1"]
    assert answer('What is the size of "<http://example.org/b#Paris>"?') == ["2"]


@pytest.mark.parametrize(
    ("triples", "question", "values"),
    [
        (":mother rdfs:subPropertyOf :parent . :Bo :mother :Ana .", "Who is Bo's parent?", ["Ana"]),
        (":mentor owl:inverseOf :pupil . :Bo :mentor :Ana .", "Who is Ana's pupil?", ["Bo"]),
        (":boss owl:equivalentProperty :chief . :Bo :boss :Ana .", "Who is Bo's chief?", ["Ana"]),
        (":spouse a owl:SymmetricProperty . :Bo :spouse :Ana .", "Who is Ana's spouse?", ["Bo"]),
        (
            ":ancestor a owl:TransitiveProperty . :Cy :ancestor :Bo . :Bo :ancestor :Ana .",
            "Who are Cy's ancestors?",
            ["Ana", "Bo"],
        ),
        (
            ":mother a owl:FunctionalProperty . :Bo :mother :Ana . :Cy :mother :Dee .",
            "Is Dee the mother of Bo?",
            ["no"],
        ),
        (":Auto owl:equivalentClass :Car . :Herbie a :Car .", "Is Herbie an auto?", ["yes"]),
        (
            ":Tug rdfs:subClassOf [ owl:onProperty :flag ; owl:hasValue :Malta ] . :Rex a :Tug .",
            "What is the flag of Rex?",
            ["Malta"],
        ),
        (
            ":Mare owl:equivalentClass [ owl:intersectionOf (:Horse :Female) ] ."
            ":Bess a :Horse, :Female .",
            "Is Bess a mare?",
            ["yes"],
        ),
        (
            ':P19 rdfs:label "birthplace" . :Ana :P19 :Ely .',
            "What is the birthplace of Ana?",
            ["Ely"],
        ),
        (':Q5 rdfs:label "human" . :Ana a :Q5 .', "Is Ana a human?", ["yes"]),
    ],
)
def test_an_ontologys_axioms_take_effect(load, answer, triples, question, values):
    load("a.ttl", PREFIXES + triples)
    assert answer(question) == values


def test_same_as_joins_things_across_files_until_it_is_forgotten(load, answer, reasoner):
    load("a.ttl", PREFIXES + ":Ana a :Pilot ; :town :Ely . :Rex :owner b:p7 . b:p7 a :Pilot .")
    load("same.ttl", PREFIXES + "b:p7 owl:sameAs b:p8 . :Ana owl:sameAs b:p8 .")
    assert answer("What is the town of the owner of Rex?") == ["Ely"]
    assert answer("Who is the owner of Rex?") == ["Ana"]
    assert answer("How many pilots are there?") == ["1"]
    reasoner.forget(source="same.ttl")
    assert answer("How many pilots are there?") == ["2"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_table_and_an_ontology_about_the_same_things_meet(load, answer, step):
    table = ("fees.csv", "boat,fee\nBulldog,40\nTerrier,9\nSwift,50\n")
    ontology = ("fleet.ttl", FLEET + ":Terrier a :TugBoat .")
    for file in (table, ontology)[::step]:
        load(*file)
    assert answer("Which vessels have a fee over 5?") == ["Bulldog", "Terrier"]
    assert answer("What is the fee of Terrier?") == ["9"]
    assert load(*table).counts == load(*ontology).counts == {"added": 0, "removed": 0}


def test_one_shared_name_does_not_join_a_row_to_a_resource(load, answer):
    load("dogs.csv", "dog,tonnage\nBulldog,0.02\nCollie,0.03\n")
    load("fleet.ttl", FLEET)
    assert answer("What is the tonnage of Bulldog?") == "ambiguous"


def test_blank_nodes_keep_their_ids_when_others_are_added(load):
    load("fleet.ttl", FLEET)
    change = load("fleet.ttl", FLEET.replace(":v1 a", ':v2 :engine [ :maker "Elm" ] .\n:v1 a'))
    assert change.counts == {"added": 2, "removed": 0}


def test_what_json_ld_drops_is_reported(load):
    change = load("a.jsonld", '{"@context": {"age": "http://e.org/age"}, "age": 3, "town": "Ely"}')
    assert any('Skipped in 1 place: "town"' in remark for remark in change.remarks)


def test_n_triples_cite_their_lines(load, reasoner):
    load("a.nt", '# A remark\n\n<http://e.org/Ana> <http://e.org/town> "Ely" .\n')
    assert [entry.line for entry in reasoner.list(search="Ely")] == [3]


def test_graphml_has_defaults_types_and_both_ways_of_an_undirected_edge(load, answer):
    keys = (
        '<key id="n" for="node" attr.name="name" attr.type="string"/>'
        '<key id="f" for="all" attr.name="flow" attr.type="double"><default>1.204</default></key>'
        '<key id="r" for="edge" attr.name="label" attr.type="string"><default>twin</default></key>'
    )
    nodes = '<node id="n0"><data key="n">Gusher</data><data key="f">9</data></node>'
    nodes += '<node id="n1"><data key="n">Trickler</data></node><edge source="n0" target="n1"/>'
    load("pumps.graphml", graphml(nodes, keys, "undirected"))
    assert answer("What is the flow of the twin of Gusher?") == ["1.204"]
    assert answer("What is the flow of the twin of Trickler?") == ["9"]


def test_two_graphs_do_not_share_their_numbered_nodes(reasoner, answer):
    for name, colour in ("first", "red"), ("second", "blue"):
        graph = nx.DiGraph([(1, 2, {"relation": f"{name}_child"})], name=name)
        graph.nodes[2]["colour"] = colour
        reasoner.load(graph)
    assert answer("How many nodes are there?") == ["4"]
    assert reasoner.load(graph).counts == {"added": 0, "removed": 0}


def test_a_networkx_graph_goes_in_and_comes_back(reasoner, answer):
    graph = nx.MultiDiGraph(name="crew")
    graph.add_node("Ana", age=41, height=1.7, score=[3, 5], labels=["pilot"])
    graph.add_edge("Ana", "Bo", relation="trains", hours=3)
    reasoner.load(graph)
    assert answer("Which pilots train Bo?") == ["Ana"]
    back = reasoner.to_networkx()
    assert back.nodes["Ana"] == graph.nodes["Ana"] | {"labels": ["node", "pilot"]}
    assert list(back.edges(data=True)) == list(graph.edges(data=True))


def test_node_link_json_is_a_graph(load, answer):
    nodes = '[{"id": 1, "name": "Ana"}, {"id": 2, "name": "Bo"}]'
    links = '[{"source": 1, "target": 2, "relation": "friend"}]'
    load("a.json", f'{{"directed": false, "nodes": {nodes}, "links": {links}}}')
    assert answer("Who is Bo's friend?") == ["Ana"]


def test_the_example_scene_answers_from_the_picture_and_from_rules(reasoner, answer):
    reasoner.load(files("kg_data") / "scene.graphml", files("kg_data") / "scene.txt")
    assert answer("How many objects are left of a green cylinder?") == ["3"]
    assert answer("What is the colour of the cube that is behind a sphere?") == ["yellow"]
    assert answer("What is the colour of the object that keeps off rain?") == ["black"]


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ttl", PREFIXES + ":a :b :c .\n:a :b ] .", "a.ttl, line 6"),
        ("a.nt", "<http://e.org/a> <http://e.org/b> <http://e.org/c> .\nnonsense\n", "line 2"),
        ("a.ttl", PREFIXES + ":a :b " + "<<( :a :b " * 50_000, "64 levels"),
        ("a.jsonld", '{"@context": "context.jsonld", "name": "Ana"}', "never uses the network"),
        ("a.jsonld", '{"@id": "a",\n "b": ' + '{"c": ' * 5000, "line 2.*64 levels"),
        ("a.owl", "<Ontology><Declaration/></Ontology>", "OWL/XML"),
        ("a.rdf", "<a>\n<b></a>", "line 2.*mismatched tag"),
        ("a.rdf", f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a>&e9;</a>', "entity"),
        ("a.graphml", '<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>', "another file"),
        ("a.graphml", "<a>" * 100, "64 levels"),
        ("a.graphml", graphml('<node id="a"><data key="k">1</data></node>'), "declared key"),
        ("a.graphml", graphml('<node id="a"><graph><node id="b"/></graph></node>'), "nested"),
    ],
    ids=range(12),
)
def test_a_bad_graph_names_its_cause_and_loads_nothing(write, name, content, message):
    with Reasoner.open() as reasoner:
        with pytest.raises(ReasonerError, match=message):
            reasoner.load(write(name, content))
        assert reasoner.list() == ()


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_rdf_in_xml_is_read_in_the_encoding_that_it_declares(load, answer, encoding):
    text = (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<r:RDF xmlns:e="http://example.org/" '
        'xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<e:Tug r:ID="Bulldog"><e:captain>Zoë</e:captain></e:Tug></r:RDF>'
    )
    load("a.rdf", text.encode(encoding))
    assert answer("Who is the captain of Bulldog?") == ["Zoë"]

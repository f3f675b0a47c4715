# conda env create -f environment.yml && conda activate gomoku-lesson
name: gomoku-lesson
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - babel>=2.14
  - beautifulsoup4>=4.13
  - charset-normalizer>=3.5
  - cloudpickle>=3
  - comm>=0.2
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - mistune>=3.1
  - nbformat>=5.10
  - numpy>=2.0
  - pillow>=10.1
  - platformdirs>=4
  - psutil>=6.0
  - pygments>=2.17
  - tqdm>=4.66
  - hypothesis>=6.100
  - jupytext>=1.16
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.8
  - scipy>=1.13
  - pip>=23
  - pip:
      - copydetect>=0.5
      - deno==2.9.9
      - python-calamine>=0.12
      - jupyterlab-language-pack-zh-cn>=4.4
      # The course itself, with sgfmill, Playwright and Selenium.
      - --editable .[test]
